"""A table before the deal. The table's own page and socket call these."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from accounts.decorators import current_user
from accounts.forms import FaceForm
from games.engine.rules import SEAT_COUNTS
from games.models import Status
from games.queries.access import Viewer
from games.queries.invitations import asked_to, friends_of
from games.queries.seat_requests import requests_for_host, waits_for_answer
from games.queries.table import Table

# The session keeps what a refused form held, so that it is still there after the redirect.
TYPED = "typed_in_waiting_room"


def waiting_room(request: HttpRequest, table: Table, viewer: Viewer) -> HttpResponse:
    return render(request, "lobby/waiting.html", _context(request, table, viewer))


def waiting_fragment(request: HttpRequest, table: Table, viewer: Viewer) -> str:
    return render_to_string("lobby/parts/waiting.html", _context(request, table, viewer), request)


def _context(request: HttpRequest, table: Table, viewer: Viewer) -> dict[str, object]:
    typed = request.session.get(TYPED, {}).get(table.id, {})
    context: dict[str, object] = {
        "table": table,
        "viewer": viewer,
        "typed": typed,
        "companion_form": FaceForm(initial=typed),
        "me": table.seats[viewer.own_seats[0]] if viewer.own_seats else None,
        "free_seats": range(table.seat_count - len(table.seats)),
        "bot_count": sum(bool(seat.bot) for seat in table.seats),
        "is_asked": waits_for_answer(table, viewer),
        "can_start": (viewer.is_host or bool(table.club_id and viewer.own_seats))
        and len(table.seats) >= SEAT_COUNTS[0],
    }
    user = current_user(request)
    if user and viewer.belongs and table.status == Status.WAITING:
        context["may_invite"] = not table.club_id
        asked = asked_to(table)
        known = {seat.user_id for seat in table.seats} | {one.user_id for one in asked}
        context["asked"] = shown = [one for one in asked if viewer.is_host or one.user_id]
        coming = sum(1 + len(one.companions) for one in shown if not one.declined)
        context["is_spoken_for"] = len(table.seats) + coming >= table.seat_count
        if asked or context["is_asked"]:
            requests = requests_for_host(user.pk)
            context["seat_requests"] = [
                each for each in requests if any(one.user_id in known for one in each.candidates)
            ]
        if viewer.is_host:
            context["friends"] = [friend for friend in friends_of(user) if friend.id not in known]
    return context
