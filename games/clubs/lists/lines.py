"""The preview's lines: each name as it will be on its card."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from django.utils.translation import gettext as _

from accounts.names import as_is, numbered_if_taken

from .cells import name_in, short_form, without_remark
from .choice import Choice
from .headings import MOST_TITLE_ROWS, is_heading, may_be_heading
from .sheet import MOST_ROWS, Problem, Sheet, Unreadable

LONGEST_TITLE = 3  # In rows.
TITLE = re.compile(
    r"[:;|]|^#|\b(?:class|club|list|grade|year|term|group|table|teacher|school|totals?|average|points|date|page"
    r"|boys|girls|absent|mrs?|ms|miss"
    r"|класс\w*|список|итого|всего|դասարան\w*|ցուցակ|խմբակ|ընդամենը|20\d\d)\b",
    re.IGNORECASE,
)


@dataclass
class Line:
    name: str
    is_kept: bool | None = True  # None until the host has said.
    note: str = ""
    row: int = 0
    columns: tuple[int, ...] = ()


def lines_of(sheet: Sheet, choice: Choice, taken: Sequence[str] = ()) -> list[Line]:
    """`taken` are the names that the club has already."""
    if not choice.is_complete:
        return []
    places = list(_places(sheet, choice))
    if len(places) > MOST_ROWS:
        raise Unreadable(Problem.ROWS)
    apart, in_the_club = _rows_apart(sheet, choice), {name.casefold() for name in taken}
    lines: list[Line] = []
    for row, columns in places:
        line = _line([sheet.rows[row][column] for column in columns], is_apart=row in apart)
        line.row, line.columns = row, columns
        if line.is_kept is not False and line.name.casefold() in in_the_club:
            line.is_kept, line.note = False, _("This name is in the club already, so it is left out.")
        elif line.is_kept:
            numbered = numbered_if_taken(line.name, [*taken, *(one.name for one in lines if one.is_kept)])
            if numbered != line.name:
                line.name, line.note = numbered, _("This name is in the list twice, so it has a number.")
        lines.append(line)
    return lines


def _places(sheet: Sheet, choice: Choice) -> Iterator[tuple[int, tuple[int, ...]]]:
    for columns in choice.lists():
        for row in range(choice.first_row or 0, len(sheet.rows)):
            if any(sheet.rows[row][column] for column in columns):
                yield row, columns


def _line(cells: list[str], *, is_apart: bool) -> Line:
    written = " ".join(filter(None, cells))
    parts = [name for cell in cells if (name := name_in(cell))]
    if not parts:
        return Line(short_form(written), False, _("There is no name here, so it is left out."))
    if all(map(is_heading, parts)):
        return Line(short_form(written), False, _("This looks like a heading, so it is left out."))
    whole, bare = " ".join(parts), " ".join(map(without_remark, parts))
    line = Line(short_form(bare))
    if line.name != whole:
        line.note = _("Shortened from “%(name)s”.") % {"name": as_is(whole)}
    elif "\ufffd" in whole or "?" in whole:
        line.note = _("Some letters were lost when this list was saved. Please type them again.")
    if is_apart or not cells[0] or TITLE.search(bare) or all(map(may_be_heading, parts)):
        line.is_kept = None
    return line


def _rows_apart(sheet: Sheet, choice: Choice) -> set[int]:
    """Where a title or a footnote stands: above a heading, beyond an empty row, or alone in a wide table."""
    apart: set[int] = set()
    blocks = [range(*ends) for ends in pairwise([0, *sheet.gaps, len(sheet.rows)])]
    longest = max(map(len, blocks))
    for block in blocks[0], blocks[-1]:
        if len(block) <= LONGEST_TITLE and len(block) < longest:
            apart.update(block)
    if sheet.width == 1:
        top = sheet.rows[: MOST_TITLE_ROWS + 1]
        heading = next((number for number, [cell] in enumerate(top) if is_heading(cell)), None)
        if heading is not None:
            apart = {row for row in apart if row in blocks[-1]} | set(range(heading))
        return apart
    apart -= set(blocks[0])  # The first row has been chosen.
    alone = [number for number, row in enumerate(sheet.rows) if sum(map(bool, row)) == 1]
    if sheet.width > 2 and len(choice.lists()) == 1 and len(alone) < len(sheet.rows) / 2:
        apart.update(alone)
    return apart
