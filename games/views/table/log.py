"""The "Every move" page."""

from itertools import groupby

from django.core.paginator import Paginator
from django.db.models import Max, Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.models import By, Move
from games.queries.access import Visit
from games.queries.moves import moves_between
from games.story.sentences import tell_moves
from games.views.visitors import game_view

from .scene import seat_called_you

TURNS_ON_A_PAGE = 30


@require_safe
@game_view
def log(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The game in sentences, a page of turns at a time, newest first. `?present` is as at the table."""
    table, viewer = visit
    if table.view is None:
        return redirect(table)
    page = Paginator(range(table.view.turn, 0, -1), TURNS_ON_A_PAGE).get_page(request.GET.get("page"))
    numbers = Move.objects.filter(game_id=table.id, turn__range=(page[-1], page[0])).aggregate(
        first=Min("number", default=1), last=Max("number", default=0)
    )
    played = moves_between(table.id, after=numbers["first"] - 1, until=min(numbers["last"], table.version))
    turns = []
    for _turn, group in groupby(played, key=lambda move: move.turn):
        moves = list(group)
        turns.append(
            {
                "seat": table.seats[moves[0].seat],
                "at": moves[-1].at,
                "timed_out": moves[-1].by is By.TIMEOUT,
                "lines": tell_moves(moves, table.seats, seat_called_you(viewer)),
            }
        )
    return render(request, "table/log.html", {"table": table, "page": page, "turns": turns[::-1]})
