from django.http import HttpRequest

from games.queries.access import visit
from games.views.access import visitor_of
from games.views.lobby.waiting import waiting_fragment
from games.views.table.fragment import fragment, number_in

from .base import Snapshot
from .page import PageConsumer


class TableConsumer(PageConsumer):
    """Pushes the table, or before the deal the waiting room."""

    def render(self, request: HttpRequest) -> Snapshot:
        now = visit(self.topic(), visitor_of(request))
        table = now.table
        revisions = {table.id: table.revision}
        if table.view is None:
            return Snapshot(waiting_fragment(request, table, now.viewer), revisions)
        assert self.follower
        given, self.follower.version = self.follower.version, table.version
        since = number_in(request.GET.get("since")) if given is None else given
        return Snapshot(fragment(now, since), revisions)
