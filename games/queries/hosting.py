"""What is the host's alone to see: watch links and clubs."""

from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.errors import Forbidden, NotFound
from games.models import Club, Game, Seat, Status

from .access import Viewer, Visit


def check_host(viewer: Viewer) -> None:
    if not viewer.is_host:
        raise Forbidden(_("Only the host can do that."))


def watch_key_of(visit: Visit) -> str | None:
    check_host(visit.viewer)
    return Game.objects.values_list("watch_key", flat=True).get(pk=visit.table.id)


def clubs_of(host: User) -> QuerySet[Club]:
    return host.clubs.annotate(player_count=Count("players")).order_by("-created_at")


def find_club(club_id: str, host_id: int | None) -> Club:
    is_an_id = club_id.isascii() and club_id.isalnum()
    if is_an_id and (club := Club.objects.filter(pk=club_id, host_id=host_id or 0).first()):
        return club
    raise NotFound(_("There is no such club, or it isn’t yours to see."))


def games_of_club(club: Club) -> QuerySet[Game]:
    return club.games.exclude(status=Status.FINISHED, started_at=None).order_by("created_at", "id")


def players_by_table(club: Club) -> list[tuple[int, User]]:
    """The club's own guests, each with the number of their first table."""
    numbers = {game_id: n for n, game_id in enumerate(games_of_club(club).values_list("id", flat=True), 1)}
    seats = Seat.objects.filter(
        game__in=games_of_club(club).filter(rematch_of=None),
        user__in=club.players.filter(is_guest=True, is_active=True),
    )
    return [
        (numbers[seat.game_id], seat.user)
        for seat in seats.select_related("user").order_by("pk")
        if seat.user
    ]
