"""Why a list cannot be read, and what to do about it."""

from django.utils.translation import gettext_lazy as _

from .sheet import MOST_COLUMNS, MOST_IN_A_CELL, MOST_ROWS, MOST_SHEETS, MOST_UNPACKED, Problem

CAUSES = {
    Problem.ROWS: _("This list has over %(rows)d rows or names."),
    Problem.COLUMNS: _("This list has over %(columns)d columns."),
    Problem.LONG_CELL: _("A line or a cell of this list has over %(cell)d letters."),
    Problem.LETTERS: _("There is too much text here."),
    Problem.SPREAD_OUT: _("This sheet is spread over too many empty cells."),
    Problem.SHEETS: _("This workbook has over %(sheets)d sheets."),
    Problem.UNPACKED: _("This workbook is over %(unpacked)d MB when it is unpacked."),
    Problem.TOO_HARD: _("This workbook takes too long to read."),
    Problem.DAMAGED: _("This file is damaged, or has a password."),
    Problem.OLD_OR_LOCKED: _("This is an old kind of file, such as .xls, or it has a password."),
    Problem.NOT_A_LIST: _("This isn’t an .xlsx, .ods or CSV file."),
}
LIMITS = {
    "rows": MOST_ROWS,
    "columns": MOST_COLUMNS,
    "cell": MOST_IN_A_CELL,
    "sheets": MOST_SHEETS,
    "unpacked": MOST_UNPACKED // 1024**2,
}
CURE = _("Copy just the names and paste them, one on each line.")
NO_NAMES = _("This list is empty. Please type or paste the players’ names.")


def in_words(problem: Problem) -> str:
    return str(NO_NAMES) if problem == Problem.EMPTY else f"{CAUSES[problem] % LIMITS} {CURE}"
