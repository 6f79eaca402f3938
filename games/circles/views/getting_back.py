"""Asking to be let back into a circle, and the answer."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.decorators import PlayerRequest, player_required
from games.circles.actions import getting_back
from games.circles.queries.circles import ID, no_such_circle
from games.circles.queries.getting_back import members_meant
from games.views.lobby.arriving import posted_number
from games.views.recovery.asking import say_what_came_of
from games.views.recovery.way_back import WayBack, way_back


def by_circle(circle_id: str) -> WayBack:
    if not ID.fullmatch(circle_id):
        raise no_such_circle()
    return WayBack(
        url=reverse("ask_in_circle", args=[circle_id]),
        destination=reverse("circle", args=[circle_id]),
        seats_meant=partial(members_meant, circle_id),
        template="circles/way_back.html",
    )


@never_cache
def ask(request: HttpRequest, circle_id: str) -> HttpResponse:
    return way_back(request, by_circle(circle_id))


@require_POST
@player_required
def answer(request: PlayerRequest, circle_id: str) -> HttpResponse:
    given = getting_back.answer(
        circle_id=circle_id,
        by=request.user,
        request_id=posted_number(request, "request"),
        approve=request.POST.get("answer") == "yes",
    )
    say_what_came_of(request, given)
    return redirect("circle", circle_id)
