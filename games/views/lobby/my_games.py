from contextlib import suppress
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.decorators import PlayerRequest, player_required
from accounts.models import User
from games.actions import invitations
from games.errors import NotFound
from games.queries.invitations import Invited, friends_of, hosts_who_freed, invitations_for
from games.queries.lists import Listing, games_by_urgency, listing
from games.queries.seat_requests import Unanswered, requests_for_host


class Overview(NamedTuple):
    """The part of the page that changes by itself."""

    games: Listing
    invitations: list[Invited]
    seat_requests: list[Unanswered]

    @property
    def revisions(self) -> dict[str, int]:
        return (
            {asked.game_id: asked.revision for asked in self.seat_requests}
            | {invited.table.id: invited.table.revision for invited in self.invitations}
            | self.games.revisions
        )

    @property
    def plays_by_post(self) -> bool:
        """Whether reminders would be of use. A club's players are never asked for an address."""
        return any(
            seat.user_id not in (None, entry.seats[0].user_id)
            for entry in self.games.entries
            if not (entry.club_id or entry.is_over)
            for seat in entry.seats
        )


def overview_of(request: HttpRequest, user: User) -> Overview:
    games = listing(games_by_urgency(user), user.pk, request.GET.get("page"))
    return Overview(games, invitations_for(user), requests_for_host(user.pk))


@never_cache
@player_required
def my_games(request: PlayerRequest) -> HttpResponse:
    context = {
        "overview": overview_of(request, request.user),
        "friends": [] if request.user.is_pupil else friends_of(request.user),
        "freed_by": hosts_who_freed(request.user),
    }
    return render(request, "lobby/my_games.html", context)


@require_POST
@player_required
def decline(request: PlayerRequest, game_id: str) -> HttpResponse:
    with suppress(NotFound):  # The answer must not tell which games exist.
        invitations.decline(game_id=game_id, user=request.user)
    return redirect("my_games")
