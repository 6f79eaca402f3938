"""The part of the table's page that each change redraws, for the answer to a move and for a push alike."""

import re

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.engine.cards import NUMBERS
from games.queries.access import Visit
from games.queries.nudges import why_not_nudge
from games.story.hints import hint_text
from games.story.position import piles_text

from . import board, browser_data, controls, ending, news
from .scene import Scene
from .stretch import Stretch

INDENTS = re.compile(r"\n\s+")  # They would be sent with every move.


def fragment(visit: Visit, since: int | None = None, *, refusal: str = "", skipped: bool = False) -> str:
    """Draw the table as far as the viewer has turned it, with the rest of their stretch for the scripts.

    `since` is the version on their screen: the moves after it are sent to be played out.
    `refusal` says why what they just tried was not done.
    """
    return fragment_of(Stretch.of(visit, since), refusal=refusal, skipped=skipped)


def fragment_of(stretch: Stretch, *, refusal: str = "", skipped: bool = False) -> str:
    first, last = stretch.scenes[0], stretch.scenes[-1]
    shared: dict[str, object] = {"unheard": stretch.newest_unheard, "skipped": skipped}
    present = None if last is first or last.is_turning else _drawn(last, shared)
    return _drawn(first, shared | {"stretch": browser_data.for_stretch(stretch, present), "refusal": refusal})


def _drawn(scene: Scene, extra: dict[str, object]) -> str:
    table, hint, victims = scene.table, scene.hint, board.victims(scene)
    can_nudge = not why_not_nudge(Visit(table, scene.viewer))
    context: dict[str, object] = {
        "table": table,
        "view": scene.view,
        "viewer": scene.viewer,
        "present": table.present,
        "me": scene.me,
        "mover": table.mover,
        "holder": table.mover if scene.view.hand and not scene.is_my_turn else None,
        "my_turn": scene.is_my_turn,
        "has_choice": scene.has_choice,
        "legal_moves": {str(move) for move in scene.legal_moves},
        "numbers": NUMBERS,
        "browser_data": browser_data.for_table(scene),
        "layouts": board.layouts(scene),
        "piles_text": piles_text(scene.view),
        "victims": victims,
        "steal_rows": sum(victim.rows for victim in victims),
        "needs_loot": any(is_needed for victim in victims for _steal, is_needed in victim.steals),
        "news": news.lines(scene),
        "missed_from": news.missed_from(scene),
        "reaction": news.reaction_to_offer(scene),
        "hint": hint,
        "hint_text": hint_text(hint, table.seats) if hint else "",
        "can_nudge": can_nudge,
        "chat_nudge": controls.chat_nudge(table) if can_nudge else "",
        "clock_note": controls.clock_note(scene),
        "offer": controls.offer(scene),
        "next_step": controls.next_step(scene),
    }
    if table.mover is None:
        context |= ending.context(scene)
    return SafeString(INDENTS.sub("\n", render_to_string("table/table.html", context | extra)))


def number_in(text: str | None) -> int | None:
    """The whole number that a page sent, such as a version or a seat, or None if it sent anything else."""
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 10 else None
