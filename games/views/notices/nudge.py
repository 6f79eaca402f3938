from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.actions import notices
from games.errors import Refused
from games.notices.links import absolute
from games.queries.access import Visit
from games.views.access import game_view, visitor_of


@require_POST
@game_view
def nudge(request: HttpRequest, visit: Visit) -> HttpResponse:
    try:
        table = notices.nudge(game_id=visit.table.id, visitor=visitor_of(request)).table
    except Refused as refusal:
        messages.info(request, str(refusal))
        return redirect(visit.table)
    assert table.mover
    names = {"name": table.mover.name, "url": absolute("table", table.id)}
    if table.mover.gets_reminders:
        messages.success(request, _("We'll give %(name)s a nudge.") % names)
        return redirect(table)
    text = _("%(name)s, it's your turn in our game of Trashed! %(url)s") % names
    return render(request, "notices/nudge_by_chat.html", {"table": table, "text": text})
