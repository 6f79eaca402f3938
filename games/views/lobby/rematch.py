from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.decorators import PlayerRequest, player_required
from games.actions import rematch as action
from games.errors import Refused
from games.views.access import refusal_page

from .arriving import check_rate


@player_required
def rematch(request: PlayerRequest, game_id: str) -> HttpResponse:
    if request.method != "POST":
        return redirect("table", game_id)
    try:
        check_rate(request, "table")
        return redirect(
            action.rematch(game_id=game_id, user=request.user, cut=request.POST.get("cut", "")).table
        )
    except Refused as refusal:
        return refusal_page(request, refusal)
