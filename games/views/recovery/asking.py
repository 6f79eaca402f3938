"""The pages that ask for a seat, and the answer to a request."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.redirects import next_url
from games.actions import handovers, lobby, seat_requests
from games.actions.seat_requests import Answer
from games.queries.access import Visit
from games.queries.seat_requests import (
    guest_who_may_object,
    last_place_with_others,
    last_places_of_guests_named,
)
from games.views.lobby.arriving import posted_number
from games.views.visitors import game_view, visitor_of

from .links import by_address, by_dead_link, by_invite, by_seat_link
from .way_back import WayBack, way_back


@never_cache
def ask_at_game(request: HttpRequest, game_id: str) -> HttpResponse:
    way = by_address(game_id)
    if "take_back" not in request.POST:
        return way_back(request, way)
    if guest := guest_who_may_object(game_id, visitor_of(request)):
        handovers.take_back(user=guest)
        messages.success(request, _("Your seats are yours again."))
    return redirect(way.destination)


@never_cache
def ask(request: HttpRequest, invite: str) -> HttpResponse:
    return way_back(request, by_invite(lobby.game_of_invite(invite)))


@never_cache
def ask_with_seat_link(request: HttpRequest, token: str) -> HttpResponse:
    return way_back(request, by_seat_link(token))


@never_cache
def ask_with_sign_in_link(request: HttpRequest, token: str) -> HttpResponse:
    return way_back(request, by_dead_link("ask_with_sign_in_link", token, last_place_with_others))


@require_POST
@game_view
def answer(request: HttpRequest, visit: Visit) -> HttpResponse:
    approve = request.POST.get("answer") == "yes"
    request_id = posted_number(request, "request")
    given = seat_requests.answer(
        game_id=visit.table.id, visitor=visitor_of(request), request_id=request_id, approve=approve
    )
    say_what_came_of(request, given)
    return redirect(next_url(request, "my_games"))


def say_what_came_of(request: HttpRequest, given: Answer) -> None:
    match given:
        case Answer.YES:
            messages.success(request, _("Done. They can play on that device now."))
        case Answer.LEFT_TO_THE_HOST:
            messages.success(request, _("Thank you. Now the host of their table has to say yes."))
        case Answer.TOO_LATE:
            told = _("That request was answered already, or no longer applies. Nothing has changed.")
            messages.warning(request, told)


@never_cache
def ask_without_a_link(request: HttpRequest) -> HttpResponse:
    """When a home network gives the site a new address, every cookie and every old link is lost at once.

    A site with an https address keeps it, and anybody could guess a name there.
    """
    if settings.BEHIND_HTTPS:
        return redirect("account_login")
    way = WayBack(
        url=reverse("ask_without_a_link"),
        destination=reverse("my_games"),
        seats_meant=last_places_of_guests_named,
        needs_exact_name=True,
        has_link=False,
    )
    return way_back(request, way)
