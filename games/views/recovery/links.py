"""Each kind of link's way back to a seat."""

import re
from collections.abc import Callable, Sequence
from functools import partial, wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.errors import NotFound
from games.models import FreedSeat, Game, Member, Seat
from games.queries.access import no_such_game, visit
from games.queries.seat_requests import guest_who_may_object, named, seats_meant
from games.views.visitors import visitor_of

from .way_back import WayBack, way_back

GAME_ID = re.compile(r"[a-z0-9]{1,32}")


def by_address(game_id: str) -> WayBack:
    if not GAME_ID.fullmatch(game_id):
        raise no_such_game()
    return WayBack(
        url=reverse("ask_at_game", args=[game_id]),
        destination=reverse("table", args=[game_id]),
        seats_meant=partial(seats_meant, game_id),
        game_id=game_id,
    )


def by_invite(game: Game) -> WayBack:
    return WayBack(
        url=reverse("ask_for_seat", args=[game.invite]),
        destination=reverse("join", args=[game.invite]),
        seats_meant=partial(seats_meant, game.id),
        game_id=game.id,
    )


def by_dead_link(route: str, token: str, seats: Callable[[int], Sequence[Seat | Member]]) -> WayBack:
    """The number that a token begins with can be guessed, so the name has to be right as well."""
    number = int(found[0]) if (found := re.match(r"[0-9]{1,9}", token)) else 0
    return WayBack(
        url=reverse(route, args=[number]),
        destination=reverse("my_games"),
        seats_meant=lambda name: named(seats(number), name),
        needs_exact_name=True,
    )


def by_seat_link(token: str) -> WayBack:
    return by_dead_link("ask_with_seat_link", token, lambda number: list(Seat.objects.filter(pk=number)))


def table_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For the table itself, which gets the true one to draw its stretch. A stranger is shown the way back."""

    @wraps(view)
    def with_visit(request: HttpRequest, game_id: str) -> HttpResponse:
        try:
            found = visit(game_id, visitor_of(request))
        except NotFound:
            return _shut_out(request, by_address(game_id))
        return view(request, found)

    return with_visit


def _shut_out(request: HttpRequest, way: WayBack) -> HttpResponse:
    if FreedSeat.objects.filter(game=way.game_id, user=request.user.pk or 0).exists():
        return render(request, "lobby/seat_freed.html", status=404)
    if guest := guest_who_may_object(way.game_id, visitor_of(request)):
        return render(request, "lobby/take_back.html", {"way": way, "guest": guest}, status=404)
    if "watching" in request.GET:
        raise NotFound(_("This watch link doesn’t work. Ask the host for a new one."))
    return way_back(request, way, status=404)
