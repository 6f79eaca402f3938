from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.decorators import PlayerRequest, player_required
from games.queries.standing import Rival, opponents, rival_rows, standing_of

from .chart import chart_of

RIVALS_A_PAGE = 20
LATEST_GAMES = 5


@require_safe
@player_required
def my_record(request: PlayerRequest) -> HttpResponse:
    standing = standing_of(request.user)
    page = Paginator(rival_rows(request.user), RIVALS_A_PAGE).get_page(request.GET.get("page"))
    latest = standing.outcomes[-LATEST_GAMES:][::-1]
    others = opponents(request.user, latest)
    context = {
        "standing": standing,
        "chart": chart_of(standing.outcomes) if standing.outcomes else None,
        "latest": [(outcome, others[outcome.game_id]) for outcome in latest],
        "page": page,
        "rivals": [Rival.of(row) for row in page],
    }
    return render(request, "history/my_record.html", context)
