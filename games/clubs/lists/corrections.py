"""What the host typed and ticked in the preview. It outlasts a change of columns."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from accounts.names import as_is

from .lines import Line


@dataclass
class Correction:
    row: int
    columns: tuple[int, ...]
    is_for_the_row: bool  # Its row was one player, rather than one from each of several lists.
    name: str | None  # None where the list's own stands.
    is_kept: bool | None


def with_corrections(lines: list[Line], corrections: list[Correction], *, one_list: bool) -> list[Line]:
    corrected = list(lines)
    for number, correction in _matched(lines, corrections, one_list=one_list).items():
        line = corrected[number] = replace(lines[number])
        if correction.is_kept is not None:
            line.is_kept = correction.is_kept
            if lines[number].is_kept is False:
                line.note = ""  # It said why the line was left out.
        if correction.name not in (None, line.name):
            line.name, line.note = (
                correction.name or "",
                _("The list has “%(name)s”.") % {"name": as_is(line.name)},
            )
    return corrected


def corrections_in(
    sent: list[Line], lines: list[Line], earlier: list[Correction], *, one_list: bool
) -> list[Correction]:
    """How `sent` differs from the list's own `lines`, and the earlier corrections that weren't shown."""
    were_shown = _matched(lines, earlier, one_list=one_list)
    corrections = []
    for number, (line, now) in enumerate(zip(lines, sent, strict=False)):
        name = None if now.name == line.name else now.name
        is_kept = None if now.is_kept == line.is_kept else now.is_kept
        if name is not None or is_kept is not None:
            before = were_shown.get(number)
            if before and before.name == name:  # It stays with the columns that it was typed for.
                is_for_the_row = before.is_for_the_row and one_list
                corrections.append(replace(before, is_kept=is_kept, is_for_the_row=is_for_the_row))
            else:
                corrections.append(Correction(line.row, line.columns, one_list, name, is_kept))
    shown = set(map(id, were_shown.values()))
    return corrections + [correction for correction in earlier if id(correction) not in shown]


def _matched(lines: list[Line], corrections: list[Correction], *, one_list: bool) -> dict[int, Correction]:
    """For the lines that have one, by their number. A line gets at most one, and so does a correction."""
    matched: dict[int, Correction] = {}
    for correction in corrections:
        for number, line in enumerate(lines):
            if line.row != correction.row or number in matched:
                continue
            # A tick says something about the words that it stood beside, but typing is always kept.
            follows_the_row = one_list and correction.is_for_the_row and correction.name is not None
            if follows_the_row or set(line.columns) & set(correction.columns):
                matched[number] = correction
                break
    return matched
