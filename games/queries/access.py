"""Who may see a table and move at it. Pages, fragments, sockets and the API all ask here."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games.errors import Forbidden, NotFound
from games.models import Club, Game, Member, Seat

from .passes import MAILED_PASS_LASTS, lasts_for_years, opens, was_given_to
from .table import Table, seats_of

# For a pass that lasts for years. A mailed one ends by itself, and until then shows how its game ended.
PASS_OUTLIVES_GAME = MAILED_PASS_LASTS


@dataclass(frozen=True, slots=True)
class Visitor:
    """Who is asking: a signed-in user, the holder of seat passes and watch keys, or both."""

    user_id: int | None = None
    passes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Viewer:
    """What a visitor is at one table. A watcher has no seats."""

    seats: tuple[int, ...]  # Those that they may move in.
    own_seats: tuple[int, ...]  # Those that are theirs by signing in: their own first, then companions'.
    seat: int | None  # The one to show as "me": whichever of theirs is to move, or else the first.
    is_host: bool

    @property
    def belongs(self) -> bool:
        """Whether the visitor sits here or hosts: not a watcher, nor the holder of a seat pass."""
        return self.is_host or bool(self.own_seats)


class Visit(NamedTuple):
    """A table, and what the visitor is at it."""

    table: Table
    viewer: Viewer

    @property
    def is_my_turn(self) -> bool:
        return self.table.mover is not None and self.table.mover.index in self.viewer.seats

    @property
    def has_cards_to_turn(self) -> bool:
        return any(self.table.seats[index].has_cards_to_turn for index in self.viewer.seats)

    @property
    def turned_to(self) -> int:
        """The version up to which the viewer has nothing to turn over."""
        mine = (self.table.seats[index] for index in self.viewer.seats)
        return min((seat.turned_to for seat in mine if seat.has_cards_to_turn), default=self.table.version)


def visit(game_id: str, visitor: Visitor) -> Visit:
    game = game_by_id(game_id)
    return visit_of(game, seats_of(game), visitor)


def visit_of(game: Game, seats: Sequence[Seat], visitor: Visitor) -> Visit:
    viewer = viewer_of(game, seats, visitor)
    return Visit(Table.of(game, seats), viewer)


def viewer_of(game: Game, seats: Sequence[Seat], visitor: Visitor) -> Viewer:
    """What a visitor is at a table. A stranger gets NotFound, as for a game that doesn't exist."""
    signed_in = visitor.user_id is not None
    mine = [seat for seat in seats if signed_in and seat.user_id == visitor.user_id]
    own = tuple(seat.index for seat in sorted(mine, key=lambda seat: seat.is_companion))
    playable = own + tuple(index for index in _opened_by_passes(game, seats, visitor) if index not in own)
    is_host = signed_in and game.host_id == visitor.user_id
    if game.club_id and visitor.user_id and not (own or is_host):
        is_host = Club.objects.run_by(visitor.user_id).filter(pk=game.club_id).exists()
    if not (playable or is_host or _may_watch(game, seats, visitor)):
        raise no_such_game()
    seat = game.to_move if game.to_move in playable else next(iter(playable), None)
    return Viewer(seats=playable, own_seats=own, seat=seat, is_host=is_host)


def game_by_id(game_id: str, *, lock: bool = False) -> Game:
    games = Game.objects.select_for_update(no_key=True) if lock else Game.objects
    if game_id.isascii() and game_id.isalnum():  # A database would choke on some text.
        with suppress(Game.DoesNotExist):
            return games.get(pk=game_id)
    raise no_such_game()


def _opened_by_passes(game: Game, seats: Sequence[Seat], visitor: Visitor) -> list[int]:
    now, passes = timezone.now(), list(visitor.passes)
    if game.finished_at and now > game.finished_at + PASS_OUTLIVES_GAME:
        passes = [token for token in passes if not lasts_for_years(token, now)]
    # Companions share their user's device and mail, so one pass covers them all.
    users = {seat.user_id for seat in seats if any(opens(token, seat, now) for token in passes)}
    return [seat.index for seat in seats if seat.user_id in users]


def _may_watch(game: Game, seats: Sequence[Seat], visitor: Visitor) -> bool:
    """With the watch key, with the pass of a seat that has resigned, or in the circle that dealt it."""
    now = timezone.now()
    has_a_key = game.watch_key in visitor.passes or any(
        was_given_to(seat.user, token, seat, now)
        for seat in seats
        if seat.resigned
        for token in visitor.passes
    )
    if has_a_key or visitor.user_id is None:
        return has_a_key
    return Member.objects.adults().filter(user=visitor.user_id, circle__pairings__game=game.id).exists()


def no_such_game() -> NotFound:
    return NotFound(_("There is no such game, or it isn’t yours to see."))


def check_host(viewer: Viewer) -> None:
    if not viewer.is_host:
        raise Forbidden(_("Only the host can do that."))


def watch_key_of(visit: Visit) -> str | None:
    check_host(visit.viewer)
    return Game.objects.values_list("watch_key", flat=True).get(pk=visit.table.id)
