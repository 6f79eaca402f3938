"""Finding a club's players and their tables."""

from collections import defaultdict

from django.utils.translation import gettext as _

from accounts.models import User
from games.errors import NotFound
from games.models import Club, ClubTable, Seat, Status


def players_of(club: Club) -> list[User]:
    """Those who are not banned, by name."""
    return sorted(club.players.filter(is_active=True), key=lambda player: player.name.casefold())


def player_in(club: Club, player_id: int) -> User:
    if player := club.players.filter(pk=player_id, is_active=True).first():
        return player
    raise NotFound(_("That player is no longer in the club."))


def pupil_with_code(typed: str) -> User | None:
    """Whose card has this code, whatever its capitals, spaces and dashes."""
    code = "".join(filter(str.isalnum, typed)).upper()
    return User.objects.active().filter(is_guest=True, card_code=code).first() if code else None


def dealt_table_of(user_id: int) -> ClubTable | None:
    """The table of a round at which a player is playing now."""
    seats = Seat.objects.filter(user=user_id, resigned=False, game__status=Status.PLAYING)
    return ClubTable.objects.filter(game__in=seats.values("game")).first()


def earlier_tables(club: Club) -> list[list[int]]:
    """Who has sat together, at each table of each round."""
    tables = defaultdict(list)
    seats = Seat.objects.filter(game__club_table__round__club=club, user__isnull=False)
    for game_id, user_id in seats.values_list("game", "user"):
        tables[game_id].append(user_id)
    return list(tables.values())
