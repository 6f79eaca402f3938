"""A class or a club night: a list of names becomes guests at dealt tables."""

from collections.abc import Sequence
from math import ceil

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.guests import create_guest
from accounts.models import SiteSettings, User
from games.engine.rules import SEAT_COUNTS
from games.errors import Forbidden, Invalid
from games.models import Club, Game, Seat
from games.queries.access import Visitor

from . import seating
from .lobby import Setup
from .transaction import changing, lock_user

MOST_PLAYERS = 100


@transaction.atomic
def create_club(
    *, host: User, names: Sequence[str], setup: Setup, cut: str = "", creation_key: str = ""
) -> Club:
    """`setup.seat_count` is the size of table to aim for."""
    lock_user(host)
    if creation_key and (earlier := host.clubs.filter(creation_key=creation_key).first()):
        return earlier
    if not SiteSettings.load().guests:
        raise Forbidden(_("A club’s players are guests, and this site has no guests."))
    if not SEAT_COUNTS[0] <= len(names) <= MOST_PLAYERS:
        raise Invalid(
            _("A club needs 2 to %(most)d names, and this list has %(count)d.")
            % {"most": MOST_PLAYERS, "count": len(names)}
        )
    club = Club.objects.create(host=host, creation_key=creation_key)
    guests = [create_guest(name, time_zone=host.time_zone) for name in names]
    club.players.add(*guests)
    unseated = iter(guests)
    for size in table_sizes(len(guests), setup.seat_count):
        game = Game.objects.create(
            host=host,
            club=club,
            seat_count=size,
            rules=setup.rules.to_json(),
            turn_seconds=setup.turn_seconds,
            on_timeout=setup.on_timeout,
        )
        with changing(game.id) as change:
            for _seat in range(size):
                guest = next(unseated)
                seating.sit(change, Seat(user=guest, name=guest.name, cut=cut))
            change.deal()
    return club


def hand_to_bot(*, game_id: str, visitor: Visitor, turn: int) -> None:
    """For a player who has not come. As after missed turns, they can take the seat back."""
    with changing(game_id) as change:
        if not (change.viewer(visitor).is_host and change.game.club_id):
            raise Forbidden(_("Only the host can do that."))
        if change.mover and change.game.turn == turn:
            change.mover.absent = True


def table_sizes(players: int, wanted: int) -> list[int]:
    """As even as can be. A table is larger than `wanted` only where someone would sit alone."""
    tables = min(ceil(players / wanted), players // SEAT_COUNTS[0])
    size, larger = divmod(players, tables)
    return [size + 1] * larger + [size] * (tables - larger)
