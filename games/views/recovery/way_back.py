"""The page that every link falls back on: ask for a seat, wait for the answer, and come in.

It names nobody, and looks the same whether or not there is a game behind the link.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.crypto import salted_hmac

from accounts import limits
from accounts.decorators import current_user
from accounts.names import NameField
from accounts.redirects import with_next
from accounts.sign_in_links import guest_for_personal_token, personal_link
from accounts.signing_in import sign_in
from games.actions.seat_requests import BROWSER_PART, ask_for_seat, browser_of, code_of
from games.models import Member, Seat, SeatRequest
from games.queries.seat_requests import all_requests_held, has_lost_granted_seat, requests_held
from games.views.lobby.arriving import form_key
from games.views.visitors import keep_pass, visitor_of

MARK_LENGTH = 12
KEY = re.compile(f"[0-9a-f]{{{MARK_LENGTH + BROWSER_PART}}}")


class NameForm(forms.Form):
    name = NameField()


@dataclass(frozen=True, kw_only=True)
class WayBack:
    """How one link lets its holder ask for a seat."""

    url: str  # Where they ask, and wait.
    destination: str  # Where they go once they are in.
    seats_meant: Callable[[str], Sequence[Seat | Member]]  # By the name that they give.
    game_id: str = ""  # To find the requests of release 0.1.0, whose keys have no mark.
    needs_exact_name: bool = False
    has_link: bool = True
    template: str = "lobby/way_back.html"

    @property
    def mark(self) -> str:
        """What the keys of requests begin with. By it a browser knows that it has asked, game or no game."""
        return salted_hmac("way back", self.url).hexdigest()[:MARK_LENGTH]

    def new_key(self, request: HttpRequest) -> str:
        """It ends like this browser's other keys, so that it has one number, and a second yes finds it."""
        held = [key for key in visitor_of(request).passes if KEY.fullmatch(key)]
        return self.mark + browser_of(held[0] if held else form_key(request))

    def keys_held(self, request: HttpRequest) -> list[str]:
        """Newest first."""
        passes = visitor_of(request).passes
        unmarked = {asked.key for asked in requests_held(self.game_id, passes)}
        return [key for key in passes if key.startswith(self.mark) or key in unmarked]


def way_back(request: HttpRequest, way: WayBack, *, status: int = 200) -> HttpResponse:
    """Shows the step that this browser has come to. A POST asks."""
    if response := come_in(request, way):
        return response
    form = NameForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if limits.allow(request, "seat_request", address=way.url):
            key, name = way.new_key(request), form.cleaned_data["name"]
            ask_for_seat(seats=way.seats_meant(name), name=name, key=key, asker=current_user(request))
            response = HttpResponseRedirect(way.url)
            keep_pass(request, response, key)
            return response
        form.add_error(None, limits.TOO_FAST)
        status = 429
    elif form.is_bound:
        status = 422
    context = {"way": way, "form": form, "status": status, **progress(request, way)}
    return render(request, way.template, context, status=status)


def come_in(request: HttpRequest, way: WayBack) -> HttpResponse | None:
    """Act on a yes that this browser has been given. Whoever is signed in is not replaced unasked."""
    user, visitor = current_user(request), visitor_of(request)
    for granted in all_requests_held(way.keys_held(request) if user else visitor.passes).filter(
        approved=True
    ):
        guest = guest_for_personal_token(granted.granted_sign_in)
        if guest and user is None:
            return sign_in(request, guest, way.destination, keep_passes=True)
        if guest and user != guest:
            return HttpResponseRedirect(with_next(personal_link(guest), way.destination))
        if user and user == granted.player and request.path == way.url:
            return HttpResponseRedirect(way.destination)
    for granted in requests_held(way.game_id, visitor.passes).exclude(granted_pass=""):
        if granted.granted_pass not in visitor.passes:
            response = HttpResponseRedirect(way.destination)
            keep_pass(request, response, granted.granted_pass)
            return response
    return None


def progress(request: HttpRequest, way: WayBack) -> dict[str, object]:
    """For a template: the `code` of a request that waits, or that the latest was `refused` or `undone`."""
    latest = way.keys_held(request)[:1]
    if not latest:
        return {}
    rows: list[SeatRequest] = list(all_requests_held(latest))
    if any(row.approved or row.granted_pass for row in rows):
        has_lost_place = any(row.approved and row.member and row.player != request.user for row in rows)
        return {"undone": has_lost_place or has_lost_granted_seat(way.game_id, visitor_of(request))}
    if rows and all(row.answered for row in rows):
        return {"refused": True}
    return {"code": rows[0].code if rows else code_of(latest[0])}
