"""Sockets of the pages that show many tables."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from accounts.decorators import current_user
from accounts.models import User
from games import live
from games.errors import Forbidden
from games.queries.hosting import find_club
from games.views.lobby.clubs import tables_of
from games.views.lobby.my_games import overview_of

from .base import Snapshot
from .page import PageConsumer


class ListConsumer(PageConsumer):
    def topic(self) -> str:
        return live.user_topic(_user(self.request()).pk)


class MyGamesConsumer(ListConsumer):
    def render(self, request: HttpRequest) -> Snapshot:
        overview = overview_of(request, _user(request))
        text = render_to_string("lobby/parts/my_games.html", {"overview": overview}, request)
        return Snapshot(text, overview.revisions)


class ClubConsumer(ListConsumer):
    def render(self, request: HttpRequest) -> Snapshot:
        club = find_club(self.scope["url_route"]["kwargs"]["club_id"], _user(request).pk)
        games = tables_of(request, club)
        text = render_to_string("lobby/parts/club.html", {"games": games}, request)
        return Snapshot(text, games.revisions)


def _user(request: HttpRequest) -> User:
    if user := current_user(request):
        return user
    raise Forbidden
