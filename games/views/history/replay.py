"""Look back: the board at one move, and the game in sentences, as far as the reader has turned."""

from bisect import bisect_right
from dataclasses import replace
from datetime import datetime
from itertools import groupby
from typing import NamedTuple
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.signed_links import trimmed
from games.engine.events import Kind
from games.errors import Refused
from games.models import By, EndedBy
from games.queries.access import Visit
from games.queries.moves import PlayedMove, moves_between
from games.queries.replay import moves_of_turns, round_starts
from games.queries.table import Table, TableSeat
from games.story.result import result_text
from games.story.sentences import Line, tell_moves
from games.views.table.scene import seat_called_you
from games.views.visitors import game_view

from .board import board_after

TURNS_ON_A_PAGE = 30


class Turn(NamedTuple):
    seat: TableSeat
    moves: range
    at: datetime
    timed_out: bool
    lines: list[Line]


@require_safe
@never_cache
@game_view
def replay(request: HttpRequest, visit: Visit) -> HttpResponse:
    table, me = visit.table.for_a_page(), seat_called_you(visit.viewer)
    if table.view is None:
        raise Refused(_("No cards have been dealt at this table, so there is nothing to look back on."))
    number = min(max(_move_asked_for(request, table), 0), table.version)
    move = moves_between(table.id, after=number - 1, until=number)[0] if number else None
    peek = bool(table.ended_by) and "peek" in request.GET
    starts, turns = round_starts(table), _turns_around(move, table, me)
    query = urlencode({"move": number} | ({"peek": "on"} if peek else {}))
    context = {
        "table": table,
        "number": number,
        "peek": peek,
        "board": board_after(move, table, me, peek=peek),
        "round": bisect_right(starts, number),
        "round_starts": starts,
        "sentences": _sentences(move, table, me),
        "turns": turns,
        "earlier": turns[0].moves.start - 1 if turns else None,
        "later": turns[-1].moves.stop if turns and turns[-1].moves.stop <= table.version else None,
        "previous": max(number - 1, 0),
        "next": min(number + 1, table.version),
        "link": f"{settings.SITE_URL}{request.path}?{query}",
    }
    return render(request, "history/replay.html", context)


def _move_asked_for(request: HttpRequest, table: Table) -> int:
    """Without one, a finished game is told from its start, and any other shows what happened last."""
    try:
        # A link at the end of a sentence often gains a full stop.
        return int(trimmed(request.GET.get("move", "")))
    except ValueError:
        return 0 if table.ended_by else table.version


def _sentences(move: PlayedMove | None, table: Table, me: int | None) -> list[str]:
    told = [_("The cards are dealt.")]
    if move:
        events = tuple(event for event in move.events if event.kind is not Kind.DEALT)
        told = [line.text for line in tell_moves([replace(move, events=events)], table.seats, me)]
    is_last = (move.number if move else 0) == table.version
    if is_last and table.ended_by in (EndedBy.FORFEIT, EndedBy.ABANDONED):
        told.append(result_text(table, me))
    return told


def _turns_around(move: PlayedMove | None, table: Table, me: int | None) -> list[Turn]:
    """The page of turns that holds `move`."""
    first = (move.turn - 1) // TURNS_ON_A_PAGE * TURNS_ON_A_PAGE + 1 if move else 1
    played = moves_of_turns(table, range(first, first + TURNS_ON_A_PAGE))
    turns = [list(moves) for _turn, moves in groupby(played, key=lambda move: move.turn)]
    return [
        Turn(
            seat=table.seats[moves[0].seat],
            moves=range(moves[0].number, moves[-1].number + 1),
            at=moves[-1].at,
            timed_out=moves[-1].by is By.TIMEOUT,
            lines=tell_moves(moves, table.seats, me),
        )
        for moves in turns
    ]
