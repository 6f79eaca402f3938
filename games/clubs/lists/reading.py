"""From pasted text or a file to a draft. Each raises Unreadable."""

from .draft import Draft
from .letters import decode
from .sheet import MOST_LETTERS, Problem, Sheet, Unreadable
from .text import read_text
from .tidying import tidied
from .workbook import read_workbook

ZIP_FILE, OLD_OFFICE_FILE, PDF_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF"
# Of a request's 64 KB. The rest is for the names and their corrections.
MOST_PACKED = 36 * 1024
MOST_IN_ALL_SHEETS = 2 * MOST_LETTERS


def draft_of_text(text: str) -> Draft:
    return draft_of_sheets([read_text(text)])


def draft_of_file(saved: bytes) -> Draft:
    """What kind it is goes by its first bytes, as files are often renamed."""
    if saved.startswith(ZIP_FILE):
        return draft_of_sheets(read_workbook(saved))
    if saved.startswith(OLD_OFFICE_FILE):  # So is an .xlsx file with a password.
        raise Unreadable(Problem.OLD_OR_LOCKED)
    if saved.startswith(PDF_FILE):
        raise Unreadable(Problem.NOT_A_LIST)
    try:
        text = decode(saved)
    except UnicodeDecodeError:
        return _draft_to_spell(saved)
    if "\0" in text:
        raise Unreadable(Problem.NOT_A_LIST)
    return draft_of_text(text)


def draft_of_sheets(sheets: list[Sheet]) -> Draft:
    """A sheet that doesn't fit beside the earlier ones is named, with the reason, but cannot be chosen."""
    draft, letters = Draft(), 0
    for sheet in sheets:
        try:
            letters += sum(len(cell) + 1 for row in sheet.rows for cell in row)
            if letters > MOST_IN_ALL_SHEETS:
                raise Unreadable(Problem.LETTERS)
            sheet = tidied(sheet)
            _check_fits(Draft([*draft.sheets, sheet]))
        except Unreadable as error:
            sheet = tidied(Sheet(title=sheet.title, problem=error.problem))
        if sheet.rows or sheet.problem:
            draft.sheets.append(sheet)
    if not draft.versions():
        raise Unreadable(next((sheet.problem for sheet in draft.sheets if sheet.problem), Problem.EMPTY))
    return draft.in_version("0") if len(draft.sheets) == 1 else draft


def _draft_to_spell(saved: bytes) -> Draft:
    if b"\0" in saved:
        raise Unreadable(Problem.NOT_A_LIST)
    if len(saved) > MOST_LETTERS:
        raise Unreadable(Problem.LETTERS)
    draft = Draft(saved_as_hex=saved.hex())
    if not draft.spellings:  # Its byte-order mark says Unicode, and the rest is not.
        raise Unreadable(Problem.DAMAGED)
    # A list that is too big is so in any spelling, so that is said before the question.
    if problem := draft.in_version(draft.versions()[0]).sheet.problem:
        raise Unreadable(problem)
    _check_fits(draft)
    return draft


def _check_fits(draft: Draft) -> None:
    if len(draft.packed()) > MOST_PACKED:
        raise Unreadable(Problem.LETTERS)
