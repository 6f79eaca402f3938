from dataclasses import replace
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.signed_links import trimmed
from games.engine.events import Kind
from games.engine.state import Slot
from games.errors import Refused
from games.models import EndedBy, Status
from games.queries.access import Visit
from games.queries.moves import moves_between
from games.queries.replay import Frame, frame_of
from games.queries.table import Table
from games.story.result import result_text
from games.story.sentences import tell_moves
from games.views.visitors import game_view


@require_safe
@game_view
def replay(request: HttpRequest, visit: Visit) -> HttpResponse:
    table = visit.table
    if table.status != Status.FINISHED:
        raise Refused(_("You can watch the replay once the game is over."))
    if table.view is None:
        raise Refused(_("No cards were dealt at this table, so there is nothing to replay."))
    if visit.has_cards_to_turn:  # A rival may have sent a link to the winning move.
        return redirect(table)
    frame = frame_of(table.id, _move_asked_for(request))
    peek = "peek" in request.GET
    query = urlencode({"move": frame.move} | ({"peek": "on"} if peek else {}))
    context = {
        "table": table,
        "frame": frame,
        "peek": peek,
        "players": [(seat, _slots(frame, seat.index), frame.rounds_won[seat.index]) for seat in table.seats],
        "sentences": _sentences(frame, table),
        "previous": max(frame.move - 1, 0),
        "next": min(frame.move + 1, frame.last_move),
        "link": f"{settings.SITE_URL}{request.path}?{query}",
    }
    return render(request, "history/replay.html", context)


def _move_asked_for(request: HttpRequest) -> int:
    # A link at the end of a sentence often gains a full stop.
    try:
        return int(trimmed(request.GET.get("move", "")))
    except ValueError:
        return 0


def _slots(frame: Frame, seat: int) -> list[tuple[Slot, bool]]:
    """Each slot, and whether this move changed it."""
    changed = {event.slot for event in frame.events if event.kind is Kind.PLACED and event.seat == seat}
    changed |= {event.card.number for event in frame.events if event.card and event.victim == seat}
    return [(slot, number in changed) for number, slot in enumerate(frame.layouts[seat], 1)]


def _sentences(frame: Frame, table: Table) -> list[str]:
    told = [_("The cards are dealt.")]
    if frame.move:
        (move,) = moves_between(table.id, after=frame.move - 1, until=frame.move)
        told = [line.text for line in tell_moves([replace(move, events=frame.events)], table.seats, me=None)]
    if frame.move < frame.last_move or table.ended_by == EndedBy.WIN:
        return told
    if table.ended_by_operator or (table.winner is not None and table.seats[table.winner].stood_in):
        return [*told, result_text(table, None)]
    if table.winner is None:
        return [*told, _("The game stopped here, with no winner.")]
    return [
        *told,
        _("%(name)s was the last one playing, and won.") % {"name": table.seats[table.winner].name},
    ]
