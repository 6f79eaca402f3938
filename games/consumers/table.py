from django.http import HttpRequest

from games.queries.access import visit
from games.views.access import visitor_of
from games.views.lobby.waiting import waiting_fragment
from games.views.table.fragment import fragment, number_in

from .base import Snapshot
from .page import PageConsumer


class TableConsumer(PageConsumer):
    """Pushes the table, or before the deal the waiting room."""

    sent: int | None = None  # The version that the page was last given.

    def render(self, request: HttpRequest) -> Snapshot:
        now = visit(self.topic(), visitor_of(request))
        table = now.table
        revisions = {table.id: table.revision}
        if table.view is None:
            return Snapshot(waiting_fragment(request, table, now.viewer), revisions)
        since = number_in(request.GET.get("since")) if self.sent is None else self.sent
        self.sent = table.version
        return Snapshot(fragment(now, since), revisions)
