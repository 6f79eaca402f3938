"""The list of players, and their cards."""

from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.decorators import PlayerRequest
from accounts.names import as_is
from accounts.sign_in_links import personal_link
from games.clubs.actions import players as actions
from games.clubs.queries.players import player_in, players_of
from games.models import Club
from games.views.lobby.arriving import posted_number

from .hosts_only import button_on, club_view


@club_view
def players(request: PlayerRequest, club: Club) -> HttpResponse:
    return render(request, "clubs/players.html", {"club": club, "players": players_of(club)})


@club_view
def cards(request: PlayerRequest, club: Club) -> HttpResponse:
    """Everyone's, or with `?player=` one player's."""
    pupils = [player for player in players_of(club) if player.is_guest]
    chosen = [pupil for pupil in pupils if str(pupil.pk) == request.GET.get("player")]
    context = {
        "club": club,
        "cards": [(pupil, personal_link(pupil)) for pupil in chosen or pupils],
        "shows_one": bool(chosen),
        "is_local": urlsplit(settings.SITE_URL).hostname in [host.strip("[]") for host in settings.LOOPBACK],
    }
    return render(request, "clubs/cards.html", context)


@button_on("club_players")
def add(request: PlayerRequest, club: Club) -> HttpResponse:
    pupil = actions.add_player(club_id=club.id, by=request.user, name=request.POST.get("name", ""))
    messages.success(request, _("%(name)s is in the club. Here is their card.") % {"name": as_is(pupil.name)})
    return _to_card_of(pupil.pk, club)


@button_on("club_players")
def rename(request: PlayerRequest, club: Club) -> None:
    player_id, name = posted_number(request, "player"), request.POST.get("name", "")
    actions.rename_player(club_id=club.id, by=request.user, player_id=player_id, name=name)
    messages.success(request, _("The name is saved. Their card still works."))


@button_on("club_players")
def new_card(request: PlayerRequest, club: Club) -> HttpResponse:
    player_id = posted_number(request, "player")
    actions.give_new_cards(club_id=club.id, by=request.user, player_id=player_id)
    messages.success(request, _("Here is the new card. The old one has stopped working."))
    return _to_card_of(player_id, club)


@button_on("club_settings")
def new_cards(request: PlayerRequest, club: Club) -> HttpResponse:
    actions.give_new_cards(club_id=club.id, by=request.user, player_id=None)
    messages.success(request, _("Here are the new cards. The old ones have stopped working."))
    return redirect("club_cards", club.id)


@button_on("club_players")
def remove(request: PlayerRequest, club: Club) -> None:
    player = player_in(club, posted_number(request, "player"))
    actions.remove_player(club_id=club.id, by=request.user, player_id=player.pk)
    messages.success(request, _("%(name)s has left the club.") % {"name": as_is(player.name)})


def _to_card_of(player_id: int, club: Club) -> HttpResponse:
    return redirect(reverse("club_cards", args=[club.id], query={"player": player_id}))
