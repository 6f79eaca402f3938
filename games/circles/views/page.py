"""A circle's page, and the buttons that deal or invite."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.decorators import PlayerRequest, player_required
from accounts.zones import browser_zone
from games.circles.actions import dealing, tables, together
from games.circles.queries.page import page_for
from games.errors import Forbidden, Invalid, NotFound, Refused
from games.models import Member, Pairing
from games.views.lobby.arriving import check_rate, form_key

from .members_only import button, circle_view


@require_safe
@circle_view
def circle_page(request: PlayerRequest, me: Member) -> HttpResponse:
    return render(request, "circles/circle.html", {"page": page_for(me), "circle": me.circle})


@button("circle")
def deal(request: PlayerRequest, me: Member) -> None:
    dealing.deal_first_games(circle_id=me.circle_id, by=request.user)


@require_POST
@circle_view
def invite_to_table(request: PlayerRequest, me: Member) -> HttpResponse:
    check_rate(request, "table")
    check_rate(request, "invitation")
    chosen = {int(text) for text in request.POST.getlist("member") if text.isdecimal() and len(text) < 10}
    try:
        table = tables.invite_to_table(
            circle_id=me.circle_id,
            host=request.user,
            member_ids=chosen,
            cut=request.POST.get("cut", ""),
            creation_key=form_key(request),
        )
    except Invalid as refusal:
        messages.warning(request, str(refusal))
        return redirect(me.circle)
    return redirect(table)


@player_required
def next_game(request: PlayerRequest, game_id: str) -> HttpResponse:
    if request.method != "POST":
        return redirect("table", game_id)
    check_rate(request, "table")
    try:
        return redirect("table", dealing.next_game(game_id=game_id, user=request.user))
    except (Forbidden, NotFound):
        raise
    except Refused as refusal:
        messages.info(request, str(refusal))
    pairing = Pairing.objects.filter(game=game_id).first()
    return redirect("circle", pairing.circle_id) if pairing else redirect("home")


@player_required
def keep_playing(request: PlayerRequest, game_id: str) -> HttpResponse:
    if request.method != "POST":
        return redirect("table", game_id)
    check_rate(request, "table")
    zone = request.user.time_zone or browser_zone(request)
    circle = together.keep_playing(game_id=game_id, user=request.user, time_zone=zone)
    return redirect(f"{circle.get_absolute_url()}{'' if request.user.gets_reminders else '?welcome'}")
