"""Finding a club's players and their tables."""

from collections import defaultdict

from django.db.models import Subquery
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import alphabetically
from games.errors import NotFound
from games.models import Club, ClubTable, Seat, Status


def players_of(club: Club) -> list[User]:
    """Those who are not banned, by name."""
    return sorted(club.players.filter(is_active=True), key=lambda player: alphabetically(player.name))


def player_in(club: Club, player_id: int) -> User:
    if player := club.players.filter(pk=player_id, is_active=True).first():
        return player
    raise NotFound(_("That player is no longer in the club."))


def dealt_table_of(user_id: int) -> ClubTable | None:
    """The table of a round at which a player is playing now, and when they last `signed_in`."""
    seats = Seat.objects.filter(user=user_id, resigned=False, game__status=Status.PLAYING)
    signed_in = Subquery(User.objects.filter(pk=user_id).values("last_login"))
    return ClubTable.objects.filter(game__in=seats.values("game")).annotate(signed_in=signed_in).first()


def earlier_tables(club: Club) -> list[list[int]]:
    """Who has sat together, at each table of each round."""
    tables = defaultdict(list)
    seats = Seat.objects.filter(game__club_table__round__club=club, user__isnull=False)
    for game_id, user_id in seats.values_list("game", "user"):
        tables[game_id].append(user_id)
    return list(tables.values())
