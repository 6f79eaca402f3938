"""The socket of a circle's page."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from games.sockets.base import Snapshot
from games.sockets.pages import ListConsumer, signed_in_user

from .queries.circles import member_in
from .queries.page import page_for


class CircleConsumer(ListConsumer):
    """It follows its reader, and hears of the others' tables by the check of revisions."""

    seconds_between_looks = 15  # For what wakes nobody, such as a new name or a deal that Redis dropped.

    def render(self, request: HttpRequest) -> Snapshot:
        page = page_for(member_in(self.scope["url_route"]["kwargs"]["circle_id"], signed_in_user(request).pk))
        revisions = page.revisions
        if self.follower and revisions == self.follower.shown:
            return Snapshot([], revisions)
        context = {"page": page, "circle": page.circle}
        return Snapshot(render_to_string("circles/parts/live.html", context, request), revisions)


websocket_urlpatterns = [CircleConsumer.route("circles/<slug:circle_id>/socket")]
