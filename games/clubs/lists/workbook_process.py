"""Reads an .xlsx or .ods file from standard input, and prints its sheets, or the problem, as JSON."""

import io
import json
import sys
from collections.abc import Iterator
from dataclasses import asdict, replace
from datetime import datetime, time
from typing import TYPE_CHECKING
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from .sheet import (
    MOST_COLUMNS,
    MOST_ROWS,
    MOST_SHEETS,
    MOST_UNPACKED,
    Cells,
    Problem,
    Sheet,
    Unreadable,
    filled,
    sheet_of,
)

if TYPE_CHECKING:
    from odfdo import Element

MOST_MEMORY = 512 * 1024 * 1024
# Empty ones too, as openpyxl visits every cell up to the last that has a style.
MOST_CELLS_VISITED = 1_200_000

TitledRows = Iterator[tuple[str, Iterator[Cells]]]


def sheets_in(saved: bytes) -> list[Sheet]:
    """Those that are visible and have something in them."""
    try:
        parts = _checked_parts(saved)
        if "[Content_Types].xml" in parts and any(part.startswith("xl/") for part in parts):
            return _sheets(_xlsx(saved))
        if {"mimetype", "content.xml"} <= parts:
            return _sheets(_ods(saved))
        raise Unreadable(Problem.NOT_A_LIST)
    except (Unreadable, ImportError):
        raise
    except MemoryError as error:
        raise Unreadable(Problem.TOO_HARD) from error
    except Exception as error:  # The libraries raise whatever a broken file happens to cause.
        raise Unreadable(Problem.DAMAGED) from error


def _checked_parts(saved: bytes) -> set[str]:
    with ZipFile(io.BytesIO(saved)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MOST_UNPACKED:
            raise Unreadable(Problem.UNPACKED)
        for part in parts:
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise Unreadable(Problem.DAMAGED)
            # A part that understates its size fails its checksum here. A plain read() would unpack it all.
            with archive.open(part) as content:
                content.read(part.file_size + 1)
        names = set(archive.namelist())
        if "encrypted-package" in names:
            raise Unreadable(Problem.OLD_OR_LOCKED)
        return names


def _sheets(source: TitledRows) -> list[Sheet]:
    sheets = []
    for number, (title, rows) in enumerate(source):
        if number == MOST_SHEETS:
            raise Unreadable(Problem.SHEETS)
        try:
            sheets.append(replace(sheet_of(rows), title=title))
        except Unreadable as error:  # The class may be on another sheet.
            sheets.append(Sheet(title=title, problem=error.problem))
    return [sheet for sheet in sheets if sheet.rows or sheet.problem]


def _xlsx(saved: bytes) -> TitledRows:
    from openpyxl import load_workbook  # Each library takes longer to import than a list takes to read.

    book = load_workbook(io.BytesIO(saved), read_only=True, data_only=True, keep_links=False)
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # Programs state them wrongly, too small as well as too big.
            yield sheet.title, _xlsx_rows(sheet.iter_rows(values_only=True))


def _xlsx_rows(rows: Iterator[tuple[object, ...]]) -> Iterator[Cells]:
    visited = 0
    for row in rows:
        visited += len(row) + 1
        if visited > MOST_CELLS_VISITED:
            raise Unreadable(Problem.SPREAD_OUT)
        yield filled(map(_as_text, row)) if row else {}


def _as_text(value: object) -> str:
    if value is None:
        return ""
    is_a_day = isinstance(value, datetime) and value.time() == time()
    return f"{value:%Y-%m-%d}" if is_a_day else str(value)


def _ods(saved: bytes) -> TitledRows:
    from odfdo import Document

    document = Document(io.BytesIO(saved))
    if document.get_type() != "spreadsheet":
        raise Unreadable(Problem.NOT_A_LIST)
    for number, table in enumerate(document.body.tables):
        if document.get_table_displayed(number):
            yield table.name or "", _ods_rows(table)


def _ods_rows(table: "Element") -> Iterator[Cells]:
    """odfdo's own iterators spell out every repeat, and a sheet often ends with a million empty rows."""
    for row in table.get_elements("descendant::table:table-row"):
        cells: Cells = {}
        column = 0
        for cell in row.get_elements("table:table-cell | table:covered-table-cell"):
            repeats = cell.get_attribute_integer("table:number-columns-repeated") or 1
            if text := _ods_text(cell):
                cells |= dict.fromkeys(range(column, column + min(repeats, MOST_COLUMNS + 1)), text)
            if len(cells) > MOST_COLUMNS:
                break
            column += repeats
        repeats = row.get_attribute_integer("table:number-rows-repeated") or 1
        yield from [cells] * (min(repeats, MOST_ROWS + 1) if cells else 1)


def _ods_text(cell: "Element") -> str:
    """Without its comment, and with one space for a run of any length."""
    if cell.tag != "table:table-cell":  # A merged cell lies over it.
        return ""
    breaks = "text:p | text:p//text:s | text:p//text:tab | text:p//text:line-break"
    pieces = cell.xpath(f"text:p//text() | {breaks}")
    return "".join(piece if isinstance(piece, str) else " " for piece in pieces).strip()


def main() -> None:
    if sys.platform == "linux":  # Other systems have no such limit, or ignore it.
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    try:
        json.dump([asdict(sheet) for sheet in sheets_in(sys.stdin.buffer.read())], sys.stdout)
    except Unreadable as error:
        json.dump(error.problem, sys.stdout)


if __name__ == "__main__":
    main()
