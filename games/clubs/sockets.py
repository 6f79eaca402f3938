"""The sockets of a club's overview and standings."""

import json
from collections.abc import Sequence
from itertools import chain, repeat

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template.loader import render_to_string

from games import publishing
from games.models import Club
from games.sockets.base import Snapshot
from games.sockets.pages import ListConsumer, signed_in_user

from .queries.clubs import find_club
from .queries.meeting import meeting_of
from .queries.standings import standings_of

END_OF_PART = "<!--part-->"


class ClubConsumer(ListConsumer):
    """Pushes a club's overview, and of that only what changed.

    The template marks where its parts end. A message is a JSON list of them, with null for each that is as
    in the message before.
    """

    seconds_between_looks = 5  # A pupil who signs in changes no game.
    parts: Sequence[str] = ()
    pushes = 0

    def topic(self) -> str:
        return publishing.user_topic(self.club(self.request()).host_id or 0)

    def club(self, request: HttpRequest) -> Club:
        return find_club(self.scope["url_route"]["kwargs"]["club_id"], signed_in_user(request).pk)

    def draw(self, request: HttpRequest, club: Club) -> str:
        if not self.parts:
            self.csrf_token = get_token(request)  # Masked once, or each form would differ every time.
        context = {
            "club": club,
            "meeting": meeting_of(club, signed_in_user(request).pk),
            "csrf_token": self.csrf_token,
        }
        return render_to_string("clubs/parts/meeting.html", context)

    def render(self, request: HttpRequest) -> Snapshot:
        before, self.parts = self.parts, self.draw(request, self.club(request)).split(END_OF_PART)
        self.pushes += self.parts != before
        news = [
            None if part == old else part
            for part, old in zip(self.parts, chain(before, repeat(None)), strict=False)
        ]
        # No game's revision tells of all that is shown, so the socket counts its own.
        return Snapshot(json.dumps(news, ensure_ascii=False, separators=(",", ":")), {"parts": self.pushes})


class StandingsConsumer(ClubConsumer):
    def draw(self, request: HttpRequest, club: Club) -> str:
        return render_to_string("clubs/parts/standings.html", {"standings": standings_of(club)})


websocket_urlpatterns = [
    ClubConsumer.route("clubs/<slug:club_id>/socket"),
    StandingsConsumer.route("clubs/<slug:club_id>/standings/socket"),
]
