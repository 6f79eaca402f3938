from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.names import as_is
from games.actions import notices
from games.errors import Refused
from games.queries.access import Visit
from games.views.visitors import game_view, visitor_of


@require_POST
@game_view
def nudge(request: HttpRequest, visit: Visit) -> HttpResponse:
    try:
        table = notices.nudge(game_id=visit.table.id, visitor=visitor_of(request)).table
    except Refused as refusal:
        messages.info(request, str(refusal))
        return redirect(visit.table)
    assert table.mover
    if table.mover.gets_reminders:
        messages.success(request, _("We’ll give %(name)s a nudge.") % {"name": as_is(table.mover.name)})
    else:
        wording = _("%(name)s gets no reminders, so send them a message yourself.")
        messages.info(request, wording % {"name": as_is(table.mover.name)})
    return redirect(table)
