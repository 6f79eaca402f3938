from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.clubs.queries.players import dealt_table_of


@require_safe
@never_cache
def call(request: HttpRequest) -> HttpResponse:
    """The button to the table at which a pupil is wanted, if any. Pages with no socket ask for it."""
    table = dealt_table_of(request.user.pk) if request.user.pk else None
    return render(request, "clubs/parts/call.html", {"next_table": table}) if table else HttpResponse()
