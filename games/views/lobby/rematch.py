from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.decorators import PlayerRequest, player_required
from games.actions import rematch as action
from games.views.access import shows_refusals

from .arriving import check_rate


@player_required
@shows_refusals
def rematch(request: PlayerRequest, game_id: str) -> HttpResponse:
    if request.method != "POST":
        return redirect("table", game_id)
    check_rate(request, "table")
    made = action.rematch(game_id=game_id, user=request.user, cut=request.POST.get("cut", ""))
    return redirect(made.table)
