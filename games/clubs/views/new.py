"""New players from a list: for a new club, or for one that exists."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.decorators import PlayerRequest, member_required
from games.clubs.actions.club import create_club
from games.clubs.actions.players import add_player
from games.clubs.queries.clubs import clubs_of
from games.errors import Invalid
from games.models import Club
from games.queries.lists import PAGE_SIZE
from games.views.lobby.arriving import check_rate, form_key

from .forms import ClubForm
from .hosts_only import club_view
from .roster import Roster


@never_cache
@member_required
def new_club(request: PlayerRequest) -> HttpResponse:
    form = ClubForm(request.POST) if request.method == "POST" else ClubForm()

    def make(names: list[str]) -> HttpResponse:
        check_rate(request, "table")
        club = create_club(
            host=request.user,
            name=form.cleaned_data["club_name"],
            names=names,
            setup=form.setup(),
            creation_key=form_key(request),
        )
        return redirect("club_cards", club.id)

    earlier = Paginator(clubs_of(request.user), PAGE_SIZE).get_page(request.GET.get("page"))
    return Roster(request, "clubs/new.html", {"clubs": earlier}, make, club_form=form).respond()


@club_view
def add_list(request: PlayerRequest, club: Club) -> HttpResponse:
    def add(names: list[str]) -> HttpResponse:
        if not names:
            raise Invalid(_("Nobody is ticked, so nobody was added."))
        with transaction.atomic():
            for name in names:
                add_player(club_id=club.id, by=request.user, name=name)
        messages.success(request, _("They are in the club. Their cards are here with the others."))
        return redirect("club_cards", club.id)

    taken = [player.name for player in club.players.all()]
    return Roster(request, "clubs/add_list.html", {"club": club}, add, taken=taken).respond()
