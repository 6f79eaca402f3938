"""The sockets that our own pages open. They know their visitor by cookies."""

from io import BytesIO

from django.conf import settings
from django.contrib.auth import get_user
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone, translation

from accounts.cookies import CarryingSessionMiddleware
from accounts.decorators import current_user
from accounts.models import User
from accounts.zones import browser_zone
from games import publishing
from games.errors import Forbidden
from games.queries.access import visit
from games.views.lobby.my_games import overview_of
from games.views.lobby.waiting import waiting_fragment
from games.views.table.fragment import fragment, number_in
from games.views.visitors import visitor_of

from .base import LiveConsumer, Snapshot


class PageConsumer(LiveConsumer):
    def render(self, request: HttpRequest) -> Snapshot:
        """Draw the fragment, as a view would, in the visitor's language and time zone."""
        raise NotImplementedError

    def request(self) -> HttpRequest:
        """The handshake as a request, with its session read afresh, so that signing out ends the socket."""
        request = ASGIRequest({**self.scope, "method": "GET"}, BytesIO())
        CarryingSessionMiddleware(lambda _: HttpResponse()).process_request(request)
        request.user = get_user(request)
        if secret := request.COOKIES.get(settings.CSRF_COOKIE_NAME):
            request.META["CSRF_COOKIE"] = secret
        return request

    def player(self) -> str:
        return str(signed_in_user(self.request()).pk)

    def snapshot(self) -> Snapshot:
        request = self.request()
        user = current_user(request)
        chosen = user.language if user and user.language_chosen else None
        zone = (user and user.time_zone) or browser_zone(request) or None
        language = chosen or translation.get_language_from_request(request)
        with translation.override(language), timezone.override(zone):
            return self.render(request)


class TableConsumer(PageConsumer):
    """Pushes the table, or before the deal the waiting room."""

    def player(self) -> str:
        """Without a sign-in, those who hold one seat's pass count as one player, as do a table's watchers."""
        visitor = visitor_of(self.request())
        if visitor.user_id:
            return str(visitor.user_id)
        return f"{self.topic()} {visit(self.topic(), visitor).viewer.seats}"

    def render(self, request: HttpRequest) -> Snapshot:
        now = visit(self.topic(), visitor_of(request))
        table = now.table
        revisions = {table.id: table.revision}
        if table.view is None:
            return Snapshot(waiting_fragment(request, table, now.viewer), revisions)
        if {"since", "page_name"} <= request.GET.keys() and "revision" not in request.GET:
            # A page that 0.2.0 drew cannot read this table. It reloads on hearing anything else.
            return Snapshot("reload", revisions)
        assert self.follower
        given, self.follower.version = self.follower.version, now.turned_to
        if given is None and number_in(request.GET.get("revision")) == table.revision:
            return Snapshot("", revisions)  # The page has just been drawn. It only needs to hear that.
        since = number_in(request.GET.get("since")) if given is None else given
        return Snapshot(fragment(now, since), revisions)


class ListConsumer(PageConsumer):
    seconds_between_pushes = 1

    def topic(self) -> str:
        return publishing.user_topic(signed_in_user(self.request()).pk)


class MyGamesConsumer(ListConsumer):
    def render(self, request: HttpRequest) -> Snapshot:
        overview = overview_of(request, signed_in_user(request))
        if self.follower and self.follower.shown and overview.revisions == self.follower.shown:
            return Snapshot([], overview.revisions)  # The game that changed is on another page.
        text = render_to_string("lobby/parts/my_games.html", {"overview": overview}, request)
        return Snapshot(text, overview.revisions)


def signed_in_user(request: HttpRequest) -> User:
    if user := current_user(request):
        return user
    raise Forbidden


websocket_urlpatterns = [
    MyGamesConsumer.route("games/socket"),
    TableConsumer.route("games/<slug:game_id>/socket"),
]
