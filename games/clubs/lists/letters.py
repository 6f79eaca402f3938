"""A file's bytes as text. One that is not Unicode does not say which letters it means, so the host does."""

import re
from contextlib import suppress
from dataclasses import dataclass

import webencodings
from django.utils.translation import gettext_lazy as _

# What spreadsheets save a plain "CSV" in.
CODE_PAGES = {
    "windows-1252": _("Western European"),
    "windows-1250": _("Central European"),
    "windows-1251": _("Cyrillic"),
    "windows-1254": _("Turkish"),
    "windows-1257": _("Baltic"),
    "windows-1253": _("Greek"),
    "windows-1255": _("Hebrew"),
    "windows-1256": _("Arabic"),
    "macintosh": _("From an older Mac"),
}
BETWEEN_CELLS = re.compile(r'[\t,;|"\r\n]')
LONGEST_EXAMPLE = 30


@dataclass
class Spelling:
    code_page: str
    label: str
    examples: list[str]


def decode(saved: bytes, code_page: str = "utf-8") -> str:
    """A byte-order mark overrules the code page. Raises UnicodeDecodeError."""
    return str(webencodings.decode(saved, code_page, errors="strict")[0])


def spellings(saved: bytes) -> list[Spelling]:
    """Each different way to read the file, with as few of its names as tell them all apart."""
    readings: dict[str, str] = {}
    for code_page in CODE_PAGES:
        with suppress(UnicodeDecodeError):
            readings.setdefault(decode(saved, code_page), code_page)
    shown: list[tuple[str, ...]] = []
    different = 0
    for cell in dict.fromkeys(zip(*map(_examples_in, readings), strict=True)):
        if different < len(readings) and (count := len(set(zip(*shown, cell, strict=True)))) > different:
            shown.append(cell)
            different = count
    return [
        Spelling(code_page, str(CODE_PAGES[code_page]), [cell[number] for cell in shown])
        for number, code_page in enumerate(readings.values())
    ]


def _examples_in(text: str) -> list[str]:
    """The first line comes last, as it may be a heading. Each byte is one letter, so readings line up."""
    first_line, _, rest = text.partition("\n")
    cells = BETWEEN_CELLS.split(f"{rest}\n{first_line}")
    starts = ((cell, start) for cell in cells for start in range(0, len(cell), LONGEST_EXAMPLE))
    parts = (cell[start : start + LONGEST_EXAMPLE] for cell, start in starts)
    return [part for part in parts if not part.isascii()]
