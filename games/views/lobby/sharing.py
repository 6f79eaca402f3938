"""The invite again, watch links and open tables."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.decorators import PlayerRequest, member_required
from games.actions import sharing
from games.errors import Forbidden
from games.queries.access import Visit, watch_key_of
from games.queries.lists import listing, open_games
from games.views.visitors import game_view, visitor_of


@never_cache
@game_view
def invite_link(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not visit.viewer.belongs:
        raise Forbidden(_("Only a player who is signed in can send the link."))
    return render(request, "lobby/invite_link.html", {"table": visit.table})


@never_cache
@game_view
def watch_link(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.method == "POST":
        allowed = request.POST.get("watching") == "on"
        sharing.set_watching(game_id=visit.table.id, visitor=visitor_of(request), allowed=allowed)
        return redirect("watch_link", visit.table.id)
    key = watch_key_of(visit)
    url = key and settings.SITE_URL + reverse("watch", args=[key])
    return render(request, "lobby/watch_link.html", {"table": visit.table, "url": url})


@never_cache
@member_required
def open_tables(request: PlayerRequest) -> HttpResponse:
    sharing.check_open_tables()
    if request.method == "POST":
        game_id, cut = request.POST.get("game", ""), request.POST.get("cut", "")
        return redirect(sharing.join_open_table(game_id=game_id, user=request.user, cut=cut).table)
    games = listing(open_games(request.user), request.user.pk, request.GET.get("page"))
    return render(request, "lobby/open_tables.html", {"games": games})
