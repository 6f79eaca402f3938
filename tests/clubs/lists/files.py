"""`samples` are made-up lists. `saved` has them, and a school's workbook, as LibreOffice saves them."""

import io
import json
import random
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

SAMPLES = Path(__file__).parent / "samples"
SAVED = Path(__file__).parent / "saved"
RIGHT_NAMES = json.loads((SAMPLES / "right-names.json").read_text(encoding="utf-8"))
CODE_PAGES = {"one-accent-cp1252.csv": "windows-1252", "polish-cp1250.csv": "windows-1250"}
XLSX_SHEET = "xl/worksheets/sheet1.xml"


def text_of(sample):
    return (SAMPLES / sample).read_text(encoding=CODE_PAGES.get(sample, "utf-8"))


def parts_of(name):
    with ZipFile(SAVED / name) as archive:
        return {part: archive.read(part) for part in archive.namelist()}


def zipped(parts):
    saved = io.BytesIO()
    with ZipFile(saved, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()


def _with_inside(name, part, start, end, inside):
    parts = parts_of(name)
    before, after = parts[part].partition(start)[0], parts[part].rpartition(end)[2]
    return zipped(parts | {part: before + inside.encode() + after})


def xlsx(rows):
    """A workbook whose sheet has this XML for its rows."""
    return _with_inside(
        "notes.xlsx", XLSX_SHEET, b"<sheetData>", b"</sheetData>", f"<sheetData>{rows}</sheetData>"
    )


def xlsx_row(number, **cells):
    inside = (f'<c r="{at}{number}" t="inlineStr"><is><t>{text}</t></is></c>' for at, text in cells.items())
    return f'<row r="{number}">{"".join(inside)}</row>'


def ods(rows):
    return _with_inside("notes.ods", "content.xml", b"<table:table-row", b"</table:table-row>", rows)


def ods_row(text, *, down=1, across=1):
    inside = f"<text:p>{text}</text:p>"
    cell = f'<table:table-cell table:number-columns-repeated="{across}">{inside}</table:table-cell>'
    return f'<table:table-row table:number-rows-repeated="{down}">{cell}</table:table-row>'


def with_a_picture(size):
    return zipped(
        parts_of("one-accent-cp1252.xlsx") | {"xl/media/image1.png": random.Random(1).randbytes(size)}
    )
