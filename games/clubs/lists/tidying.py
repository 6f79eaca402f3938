"""Takes from a sheet what is only its layout, so that one list looks the same however it was saved."""

import re
from collections.abc import Iterator
from dataclasses import replace

from accounts.names import tidy

from .cells import LIST_MARK, reads_as_a_name
from .headings import is_heading
from .sheet import Cells, Row, Sheet, filled, sheet_of

RULED_LINE = re.compile(r"[-=_:+]{3,}|```\w*")
AND = re.compile(r"(?:^| )(?:and|и|և|ու) ")
BETWEEN_PARTS = re.compile("[,;]")


def tidied(sheet: Sheet) -> Sheet:
    rows = [[tidy(cell) for cell in row] for row in sheet.rows]
    sheet = _with_rows(sheet, [[] if _is_ruled(row) else row for row in rows])
    if sheet.width > 1 and len(sheet.rows) > 1 and all(_is_numbering(row[0]) for row in sheet.rows):
        sheet = _with_rows(sheet, [row[1:] for row in sheet.rows])
    if sheet.width == 1:
        # `Sargsyan, Ani` in one cell raises the same question as it does when pasted.
        sheet = _with_rows(sheet, [BETWEEN_PARTS.split(cell) for [cell] in sheet.rows])
    if len(sheet.rows) == 1 and sheet.width > 1 and not any(map(is_heading, sheet.rows[0])):
        names = [name for cell in sheet.rows[0] for name in AND.split(cell) if name]
        if len(names) > 2 and all(map(reads_as_a_name, names)):  # `Ani, Ben and Cleo`
            sheet = _with_rows(sheet, [[name] for name in names])
    return sheet


def _with_rows(sheet: Sheet, rows: list[Row]) -> Sheet:
    def with_gaps() -> Iterator[Cells]:
        for number, row in enumerate(rows):
            if number in sheet.gaps:
                yield {}
            yield filled(row)

    return replace(sheet_of(with_gaps()), title=tidy(sheet.title), problem=sheet.problem)


def _is_ruled(row: Row) -> bool:
    return all(RULED_LINE.fullmatch(cell) for cell in row if cell)


def _is_numbering(cell: str) -> bool:
    return not cell or bool(LIST_MARK.fullmatch(f"{cell} "))
