"""Pasted text, or a CSV file's, as a sheet."""

import csv
import io
import re

from .sheet import MOST_LETTERS, Problem, Row, Sheet, Unreadable, filled, sheet_of

DELIMITERS = "\t;,|"
SPACES_AS_A_TAB = re.compile(r"(?<=\S) {2,}+(?=\S)")
EXCELS_HINT = re.compile(r'\A"?sep=(.)"?\n')


def read_text(text: str) -> Sheet:
    if len(text) > MOST_LETTERS:
        raise Unreadable(Problem.LETTERS)
    lines = text.lstrip("\ufeff").splitlines()
    if sum(bool(SPACES_AS_A_TAB.search(line)) for line in lines) > sum(map(bool, lines)) / 2:
        lines = [line if set(line) & set(DELIMITERS) else SPACES_AS_A_TAB.sub("\t", line) for line in lines]
    text = EXCELS_HINT.sub("", "\n".join(lines))
    splits = [_split(text, delimiter) for delimiter in DELIMITERS]
    return sheet_of(map(filled, max(splits, key=lambda rows: sum(len(row) > 1 for row in rows))))


def _split(text: str, delimiter: str) -> list[Row]:
    def read(text: str, *, quoted: bool = True) -> list[Row]:
        quote, lines = '"' if quoted else None, io.StringIO(text)
        return list(
            csv.reader(lines, delimiter=delimiter, quotechar=quote, skipinitialspace=True, strict=True)
        )

    try:
        return read(text)
    except csv.Error:
        # A typed quote, as in `"Annie" Lee`, is part of the name. It must not swallow the lines after it.
        rows = []
        for line in text.split("\n"):
            try:
                rows += read(line.strip(" ")) or [[]]
            except csv.Error:
                rows += read(line, quoted=False)
        return rows
