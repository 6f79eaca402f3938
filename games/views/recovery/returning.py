"""Somebody turns up again: as a guest whose seats were handed over, or as two players in one browser."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import sessions, two_players
from accounts.decorators import PlayerRequest, current_user, player_required
from accounts.redirects import next_url, with_next
from accounts.sign_in_links import personal_link
from accounts.signing_in import sign_in
from games.actions import handovers, seat_requests
from games.actions.joining import join_players
from games.errors import Refused
from games.models import Game
from games.queries.invitations import friends_of, have_played
from games.queries.members import has_a_place, share_a_circle
from games.queries.together import share_a_table
from games.views.notices.push import stop_pushing_here
from games.views.visitors import visitor_of

View = Callable[[HttpRequest], HttpResponse]


def returning_guest_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        before = current_user(request)
        if before and two_players.OTHER in request.session and _opens_a_game_page(request):
            # Walking past the question would leave one of the two with no way back.
            return HttpResponseRedirect(with_next(reverse("both_are_me"), request.get_full_path()))
        _take_seats_back(request)
        response = get_response(request)
        if (user := current_user(request)) and user != before:
            seat_requests.withdraw(keys=visitor_of(request).passes, user=user)
            _take_seats_back(request)  # The page that follows a sign-in looks like a reload.
        return response

    return middleware


@never_cache
@player_required
def both_are_me(request: PlayerRequest) -> HttpResponse:
    user, other, answer = request.user, two_players.asked_about(request), request.POST.get("answer")
    response: HttpResponse = HttpResponseRedirect(next_url(request))
    if other and not (other.is_guest or sessions.is_fresh(request)):
        answer = "no"  # A member who was signed out here must not be found signed in again days later.
    context = {"other": other, "next": next_url(request)}
    if other and answer == "yes":
        try:
            kept = join_players(one=user, other=other)
        except Refused as refusal:
            context["refusal"] = str(refusal)
        else:
            request.session.pop(two_players.OTHER)
            if kept is other:
                # That player's session was here before this one, so it is no fresher than it was.
                response = sign_in(
                    request, kept, next_url(request), keep_passes=True, passed_second_step=True
                )
                request.session["signed_in_at"] = 0
            messages.success(request, _("All your games are together now."))
            return response
    elif other is None or answer == "no":
        request.session.pop(two_players.OTHER, None)
        _take_seats_back(request)
        if other and other.is_guest and has_a_place(other):
            response = render(request, "people/someone_else.html", context | {"link": personal_link(other)})
        if other:
            stop_pushing_here(request, response, other.pk)
        return response
    sit_together = share_a_table(user, other)
    details = {
        "players": [(each, Game.objects.of(each).count(), friends_of(each)[:3]) for each in (other, user)],
        "share_a_table": sit_together,
        "have_played": have_played(user, other),
        "is_likely": two_players.look_alike(user, other)
        and not (sit_together or share_a_circle(user, other)),
    }
    return render(request, "people/both_are_me.html", context | details)


def _take_seats_back(request: HttpRequest) -> None:
    user = current_user(request)
    if not (user and user.handed_over and _is_a_persons_doing(request)):
        return
    if two_players.OTHER in request.session:  # Whoever has the seats may be this very person.
        return
    if handovers.take_back(user=user):
        told = _("Someone was let in as you on another device. You are here, so we have undone that.")
        offer = _("If that was you, open your personal link there.")
        messages.warning(
            request, format_html('{} <a href="{}">{}</a>', told, reverse("personal_link"), offer)
        )
    elif user.handovers.exists():
        told = _(
            "Some of your games were moved to another device. If that wasn’t you, open one of their "
            "links here and ask for your seat back."
        )
        messages.warning(request, told)


def _opens_a_game_page(request: HttpRequest) -> bool:
    is_of_games = request.path == reverse("home") or request.path.startswith(
        (reverse("my_games"), "/circles/")
    )
    return request.method == "GET" and is_of_games and _is_a_persons_doing(request)


def _is_a_persons_doing(request: HttpRequest) -> bool:
    """A forgotten tab reloads by itself, with a Cache-Control header, and fetches things that are no page."""
    is_for_a_page = "text/html" in request.headers.get("Accept", "text/html")
    is_automatic = "Cache-Control" in request.headers or "HX-Request" in request.headers
    return request.method == "POST" or (is_for_a_page and not is_automatic)
