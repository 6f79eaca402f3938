from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine.record import BadRecord
from games.engine.replay import replay, verify
from games.queries.access import Visit
from games.queries.record import record_of
from games.queries.table import Table

from .visitors import game_view


@require_safe
@never_cache
@game_view
def fair_shuffle(request: HttpRequest, visit: Visit) -> HttpResponse:
    table = visit.table
    context = {"table": table, "cut_in_time": any(seat.cut_after_commitment for seat in table.seats)}
    if table.ended_by:
        context |= _replayed(table)
    return render(request, "fairness/page.html", context)


@require_safe
@never_cache
@game_view
def download_record(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The whole record, with what is still to be turned: it is for programs, and for proof."""
    return JsonResponse(
        record_of(visit.table.id).to_json(),
        json_dumps_params={"indent": 1, "ensure_ascii": False},
        headers={"Content-Disposition": f'attachment; filename="trashed-{visit.table.id}.json"'},
    )


def _replayed(table: Table) -> dict[str, Any]:
    record = record_of(table.id)
    assert record.secret
    facts: dict[str, Any] = {"secret": record.secret.hex()}
    try:
        verify(record)
    except BadRecord as failure:
        return facts | {"failure": str(failure)}
    if not table.is_cancelled:
        layouts = next(replay(record)).state.layouts
        facts["first_deal"] = [
            (seat, [slot.card for slot in layout]) for seat, layout in zip(table.seats, layouts, strict=True)
        ]
    return facts
