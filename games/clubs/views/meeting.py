"""The page from which a meeting is run, and its buttons."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.decorators import PlayerRequest
from accounts.names import as_is
from games.clubs.actions import rounds
from games.clubs.queries.meeting import meeting_of
from games.clubs.queries.players import player_in
from games.errors import Invalid
from games.models import Club
from games.queries.access import Visit
from games.views.lobby.arriving import posted_number
from games.views.visitors import game_view, visitor_of

from .hosts_only import button_on, club_view


@club_view
def overview(request: PlayerRequest, club: Club) -> HttpResponse:
    meeting = meeting_of(club, request.user.pk)
    was_refused = request.GET.get("round") == str(meeting.next_number)
    if was_refused:
        meeting = meeting.with_ticks(_ticked(club, request.GET))
    return render(
        request, "clubs/meeting.html", {"club": club, "meeting": meeting, "was_refused": was_refused}
    )


@button_on("club")
def deal(request: PlayerRequest, club: Club) -> HttpResponse | None:
    """A refusal leads back to the same ticks."""
    number, present = posted_number(request, "round"), _ticked(club, request.POST)
    try:
        rounds.deal_round(
            club_id=club.id, by=request.user, number=number, present=present, cut=request.POST.get("cut", "")
        )
    except Invalid as refusal:
        messages.error(request, str(refusal))
        return redirect(reverse("club", args=[club.id], query={"round": number, "here": sorted(present)}))
    return None


@button_on("club")
def start_clocks(request: PlayerRequest, club: Club) -> None:
    rounds.start_clocks(club_id=club.id, by=request.user, number=posted_number(request, "round"))


@button_on("club")
def end_round(request: PlayerRequest, club: Club) -> None:
    rounds.end_round(club_id=club.id, by=request.user, number=posted_number(request, "round"))


@button_on("club")
def seat_latecomer(request: PlayerRequest, club: Club) -> None:
    player = player_in(club, posted_number(request, "player"))
    table = rounds.seat_latecomer(
        club_id=club.id,
        by=request.user,
        number=posted_number(request, "round"),
        player_id=player.pk,
        cut=request.POST.get("cut", ""),
    )
    messages.success(
        request, _("%(name)s is at table %(number)d.") % {"name": as_is(player.name), "number": table}
    )


@require_POST
@game_view
def stand_in(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The button names a seat to `cover` or to `uncover`."""
    game_id, visitor = visit.table.id, visitor_of(request)
    covered = "cover" in request.POST
    seat_id = posted_number(request, "cover" if covered else "uncover")
    rounds.set_covered(game_id=game_id, visitor=visitor, seat_id=seat_id, covered=covered)
    return redirect(f"{reverse('club', args=[visit.table.club_id])}#table-{game_id}")


def _ticked(club: Club, fields: QueryDict) -> set[int]:
    ticked = fields.getlist("here")
    return {pk for pk in club.players.values_list("pk", flat=True) if str(pk) in ticked}
