"""A list of names as people paste or save it: typed, copied from a spreadsheet, or a CSV file.

Reading it is a guess, which the preview shows. So a row that looks like no player is kept, with the reason.
"""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from accounts.models.user import MAX_NAME_LENGTH
from accounts.names import tidy

Cells = list[str]

DELIMITERS = "\t;,|"
MOST_TITLE_ROWS = 10

LIST_MARK = re.compile(r"^(?:[#№]?\d{1,3}(?: ?[.\u2024):–-] ?| )|\w\) |[-–—*•·◦▪☐✓>] ?)(?=\D)")
AND = re.compile(r"(?:^| )(?:and|&|и|և|ու) ")
REMARK = re.compile(r"(?<=\S)(?: ?\(.*\)| [-–—] .*)$")
ADDRESS_OR_NUMBER = re.compile(r"[<(]?(?:[^\s@]+@\S+\.\w+|\+?\d[\d ()./-]{4,}\d)[>)]?")
NO_NAME = re.compile(r"[\d\s.,:;/()+#№*•–—_`~-]*|\d{1,2}[ -]?\w|#?n/a|null", re.IGNORECASE)


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE)


FIRST_NAME = _words("first|given|forename|firstname|имя|անուն[ըն]?|prénom|vorname|nombre")
LAST_NAME = _words("last|family|surname|lastname|фамилия|ազգանուն[ըն]?|nom|nachname|apellidos?")
ANY_NAME = _words(
    "names?|fullname|pupils?|students?|players?|child|children|ф.?и.?о|ученики?|աշակերտ(?:ներ)?|անուններ"
)
FILLER = _words(r"full|preferred|legal|of|the|and|s|de|и|отчество|ученика|և|հայրանուն|աշակերտի")
TITLE = _words(
    r"class|club|list|grade|year|term|total|класс[а-я]*|список|итого|դասարան\w*|ցուցակ|խմբակ|20\d\d"
)


class LeftOut(Enum):
    HEADING = auto()
    NO_NAME = auto()


@dataclass(frozen=True)
class Row:
    text: str  # The name, or for a row that is left out, how it begins.
    left_out: LeftOut | None = None


class Roster:
    def __init__(self, text: str) -> None:
        text = re.sub(r"\Asep=.\n", "", "\n".join(text.lstrip("\ufeff").splitlines()))
        splits = {delimiter: _split(text, delimiter) for delimiter in DELIMITERS}
        self.delimiter = max(DELIMITERS, key=lambda one: sum(len(row) > 1 for row in splits[one]))
        self._is_typed = self.delimiter == "," and ", " in text
        self._rows = [row for row in splits[self.delimiter] if any(row)]
        self.width = max(map(len, self._rows), default=0)
        for row in self._rows:
            row += [""] * (self.width - len(row))
        self._top = self._count_top_rows()
        self.heading = self._rows[self._top - 1] if self._top else [""] * self.width
        self.body = self._rows[self._top :]

    @cached_property
    def has_a_name_in_each_cell(self) -> bool:
        """Whether it reads like `Ani, Ben, Cleo`, and not as a row for each player."""
        counts = [sum(map(bool, row)) for row in self.body]
        if sum(map(bool, self.heading)) > 1 or max(counts, default=0) < 2:
            return False
        only_names = all(_is_name(cell) for row in self.body for cell in row if cell)
        if len(self.body) == 1:
            return only_names
        return self._is_typed and only_names and max(counts) > 2

    @property
    def is_in_doubt(self) -> bool:
        """Whether nothing but the host can say if the names on one row are one player or several."""
        several = any(sum(map(_is_name, row)) > 1 for row in self.body)
        return several and len(self.body) > 1 and not any(map(_names_a_column, self.heading))

    @cached_property
    def name_columns(self) -> list[int]:
        """By the heading if there is one. Otherwise the first column of names, and a surname beside it."""
        first, last, whole = (self._column_headed(words) for words in (FIRST_NAME, LAST_NAME, ANY_NAME))
        if first is not None or last is not None:
            pair = (whole if first is None else first, whole if last is None else last)
            return list(dict.fromkeys(column for column in pair if column is not None))
        if whole is not None:
            return [whole]
        columns = [column for column in range(self.width) if self._holds_names(column)] or [0]
        start = columns[0]
        is_whole = sum(" " in _name_in(row[start]) for row in self.body) > len(self.body) / 2
        has_surname = (
            start + 1 in columns
            and (self._is_typed or not is_whole)
            and (self._has_capitals(start + 1) or not self._has_capitals(start))  # Not `Ani`, `asthma`.
        )
        return [start, start + 1] if has_surname else [start]

    def rows(self, columns: Sequence[int] | None = None, *, each_cell: bool | None = None) -> list[Row]:
        """The list as it reads with those choices, or with the guessed ones."""
        top = [Row(_start_of(row), LeftOut.HEADING) for row in self._rows[: self._top]]
        if self.has_a_name_in_each_cell if each_cell is None else each_cell:
            names = (name for row in self.body for cell in row for name in AND.split(cell))
            return top + [_row([name], [0]) for name in names if name]
        columns = columns or self.name_columns
        if sorted(columns) == sorted(self.name_columns):
            columns = self.name_columns  # The first name leads, wherever its column is.
        return top + [
            Row(_start_of(row), LeftOut.HEADING) if self._is_aside(row) else _row(row, columns)
            for row in self.body
        ]

    def _count_top_rows(self) -> int:
        """How many rows are titles, and the heading under them."""
        top = self._rows[:MOST_TITLE_ROWS]
        headings = [number for number, row in enumerate(top, 1) if _is_heading(row)]
        count = headings[0] if headings else 0
        while count + 1 in headings:
            count += 1
        if headings:
            return count
        while count < len(top) - 1 and self._is_title(top[count]):
            count += 1
        # A heading in a language that we don't know still has words above the dates or numbers.
        first, rest = self._rows[count : count + 1], self._rows[count + 1 :]
        return count + any(
            len(rest) > 1
            and _is_name(row[column])
            and all(other[column] and not _is_name(other[column]) for other in rest)
            for row in first
            for column in range(self.width)
        )

    def _is_title(self, row: Cells) -> bool:
        text = _start_of(row)
        if sum(map(bool, row)) > 1:
            return all(_reads_as_a_title(cell) or not _is_name(cell) for cell in row) and _is_name(text)
        is_alone = sum(sum(map(bool, other)) > 1 for other in self._rows) > len(self._rows) / 2
        return (is_alone and " " in text) or _reads_as_a_title(text)

    def _is_aside(self, row: Cells) -> bool:
        """A heading again, a total or a note, among the players."""
        filled = [cell for cell in row if _is_name(cell)]
        is_heading_again = self._top > 0 and row == self.heading
        return is_heading_again or (len(filled) == 1 and _reads_as_a_title(filled[0]))

    def _column_headed(self, words: re.Pattern[str]) -> int | None:
        for column, cell in enumerate(self.heading):
            is_more_exact = words is ANY_NAME and (
                FIRST_NAME.search(_spaced(cell)) or LAST_NAME.search(_spaced(cell))
            )
            if _names_a_column(cell) and words.search(_spaced(cell)) and not is_more_exact:
                return column if self._has_a_name(column) else None
        return None

    def _has_a_name(self, column: int) -> bool:
        return any(_is_name(row[column]) for row in self.body)

    def _has_capitals(self, column: int) -> bool:
        return any(row[column] != row[column].lower() for row in self.body)

    def _holds_names(self, column: int) -> bool:
        """Classes, teams and genders are short, or the same for many."""
        filled = [row[column] for row in self.body if row[column]]
        names = [cell for cell in filled if _is_name(cell) and len(cell) > 1]
        return len(names) > len(filled) / 2 and len(set(names)) > len(names) / 2


def short_form(name: str) -> str:
    """A name without a remark after it, and with as few last words cut to their initials as make it fit."""
    words = REMARK.sub("", name).split()
    for index in range(len(words) - 1, 0, -1):
        if len(" ".join(words)) > MAX_NAME_LENGTH:
            words[index] = f"{words[index][0]}."
    return " ".join(words)[:MAX_NAME_LENGTH].strip()


def _split(text: str, delimiter: str) -> list[Cells]:
    def read(text: str, *, quoted: bool = True) -> list[Cells]:
        quote, lines = '"' if quoted else None, io.StringIO(text)
        return list(
            csv.reader(lines, delimiter=delimiter, quotechar=quote, skipinitialspace=True, strict=True)
        )

    try:
        rows = read(text)
    except csv.Error:
        # A typed quote, as in `"Annie" Lee`, is part of the name. It must not swallow the lines after it.
        rows = []
        for line in text.splitlines():
            try:
                rows += read(line.strip(" "))
            except csv.Error:
                rows += read(line, quoted=False)
    return [[tidy(cell) for cell in row] for row in rows]


def _row(cells: Cells, columns: Sequence[int]) -> Row:
    chosen = [cells[column] for column in columns]
    if not any(map(_is_name, chosen)):
        return Row(_start_of(cells), LeftOut.NO_NAME)
    return Row(" ".join(filter(None, map(_name_in, chosen))))


def _name_in(cell: str) -> str:
    """The cell without a list's mark, and without an address, a date or a phone number."""
    return tidy(LIST_MARK.sub("", ADDRESS_OR_NUMBER.sub("", cell).strip())).strip(" ,;–—-")


def _is_name(cell: str) -> bool:
    return not (NO_NAME.fullmatch(cell) or NO_NAME.fullmatch(_name_in(cell)))


def _start_of(row: Cells) -> str:
    return next(filter(None, row))


def _spaced(cell: str) -> str:
    return cell.replace("_", " ")


def _names_a_column(cell: str) -> bool:
    """Whether the cell has only words that head a column of children's names. `Player 1` is a player."""
    rest = text = re.sub(r"\(.*\)", "", _spaced(cell))
    for words in (FIRST_NAME, LAST_NAME, ANY_NAME):
        rest = words.sub("", rest)
    return rest != text and not re.search(r"\w", FILLER.sub("", rest))


def _is_heading(row: Cells) -> bool:
    return any(map(_names_a_column, row)) and not any(ADDRESS_OR_NUMBER.search(cell) for cell in row)


def _reads_as_a_title(text: str) -> bool:
    return ":" in text or text.startswith("# ") or bool(TITLE.search(_name_in(text)))
