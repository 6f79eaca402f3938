"""Making a table, and filling it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.rules import SEAT_COUNTS, Rules
from games.errors import Forbidden, Invalid, NotFound, Refused
from games.models import BotLevel, FreedSeat, Game, OnTimeout, Seat, Status
from games.queries.access import Visit, Visitor, check_host, visit
from games.queries.pupils import check_may_sit, check_not_pupil, club_of

from . import seating
from .change import Change
from .transaction import changing, lock_user

TURN_SECONDS = range(10, 14 * 86_400 + 1)
BY_POST_FROM = 3600  # Seconds a turn.


@dataclass(frozen=True, kw_only=True)
class Setup:
    seat_count: int
    rules: Rules = field(default_factory=Rules)
    turn_seconds: int | None = 86_400
    on_timeout: str = OnTimeout.AUTOPLAY
    bots: Sequence[str] = ()
    companions: Sequence[str] = ()
    faces: Mapping[str, str] = field(default_factory=dict)  # Those that companions picked, by name.
    listed: bool = False
    play_ahead: bool | None = False  # None leaves it to `plays_ahead`.

    @property
    def plays_ahead(self) -> bool:
        """As chosen, or else for a game of several rounds between people who take turns by post."""
        if self.play_ahead is not None:
            return self.play_ahead
        by_post = self.turn_seconds is None or self.turn_seconds >= BY_POST_FROM
        has_rivals = self.seat_count - len(self.bots) > 1 and not self.companions
        return by_post and has_rivals and self.rules.rounds_to_win >= Rules().rounds_to_win


@transaction.atomic
def create_table(*, host: User, setup: Setup, cut: str = "", creation_key: str = "") -> Visit:
    """Make a table and seat its host.

    A `creation_key` that the host has used before gives the table that it made then.
    """
    lock_user(host)
    visitor = Visitor(host.pk)
    if creation_key and (earlier := host.hosted_games.filter(creation_key=creation_key).first()):
        return visit(earlier.id, visitor)
    if setup.seat_count not in SEAT_COUNTS:
        raise Invalid(_("A table has 2 to 4 seats."))
    if len(setup.bots) + len(setup.companions) >= setup.seat_count:
        raise Invalid(_("That leaves no seat for you."))
    if len(setup.bots) < setup.seat_count - 1:
        check_not_pupil(host)
    seating.check_room_for_another_game(host)
    game = Game.objects.create(
        host=host,
        club=club_of(host) if host.is_pupil else None,
        creation_key=creation_key,
        seat_count=setup.seat_count,
        rules=setup.rules.to_json(),
        turn_seconds=setup.turn_seconds,
        on_timeout=setup.on_timeout,
        listed=setup.listed,
        play_ahead=setup.plays_ahead,
        play_ahead_chosen=setup.play_ahead is not None,
    )
    with changing(game.id) as change:
        change.news.actor = Seat(user=host, name=host.name, cut=cut, sort_key=seating.HOST)
        seating.sit(change, change.news.actor)
        for name in setup.companions:
            face = setup.faces.get(name, "")
            seating.sit(
                change, Seat(user=host, name=name, face=face, is_companion=True, sort_key=seating.HOST)
            )
        for level in setup.bots:
            seating.sit_bot(change, level)
        seating.deal_if_full(change)
    return change.visit(visitor)


def game_of_invite(invite: str) -> Game:
    """Find an invite's game, whatever capitals, punctuation or tracking parameters a chat has added."""
    key = re.sub(r"[?&#].*|[^a-z0-9]", "", invite.lower())
    if game := Game.objects.filter(invite=key).first():
        return game
    raise NotFound(_("We don’t know this invite. Check that you have the whole link."))


@transaction.atomic
def join(*, invite: str, user: User, cut: str = "", saw_commitment: bool = True, asked: str = "") -> Visit:
    """Seat a user. Joining twice keeps one seat. The cards are dealt when the last seat fills.

    `asked` is the number of the invitation whose mail led here, as a new guest has no address to go by.
    """
    lock_user(user)
    with changing(game_of_invite(invite).id) as change:
        if not any(seat.user_id == user.pk for seat in change.seats):
            check_may_sit(user, change.game)
            seat = Seat(user=user, name=user.name, cut=cut, cut_after_commitment=bool(cut) and saw_commitment)
            seating.sit_person(change, seat)
            seating.check_room_for_another_game(user)
            for one in change.game.invitations.filter(Q(user=user) | Q(user=None)):
                if one.user_id or one.address == user.mail_to or str(one.pk) == asked:
                    one.delete()
            user.freed_seats.filter(game=change.game).delete()
            seating.deal_if_full(change)
    return change.visit(Visitor(user.pk))


def start_now(*, game_id: str, visitor: Visitor, cut: str = "") -> Visit:
    """Deal to those present. A `cut` replaces the one that the host made before seeing the commitment."""
    with changing(game_id) as change:
        _check_may_get_going(change, visitor)
        if change.game.status == Status.WAITING:
            if len(change.seats) < SEAT_COUNTS[0] or not any(seat.is_person for seat in change.seats):
                raise Refused(_("A game needs at least two players."))
            seating.check_cut(cut)
            for index in change.viewer(visitor).own_seats[:1]:
                seat = change.news.actor = change.seats[index]
                if cut:
                    seat.cut, seat.cut_after_commitment = cut, True
            change.deal()
    return change.visit(visitor)


def add_bot(*, game_id: str, visitor: Visitor, level: BotLevel, bots_seen: int) -> Visit:
    """Seat a bot. `bots_seen` is how many the host's page showed, so that a second tap on it adds none."""
    with changing(game_id) as change:
        _check_may_get_going(change, visitor)
        if sum(bool(seat.bot) for seat in change.seats) <= bots_seen:
            seating.sit_bot(change, level)
            seating.deal_if_full(change)
    return change.visit(visitor)


def add_companion(*, game_id: str, visitor: Visitor, name: str, face: str = "") -> Visit:
    with changing(game_id) as change:
        own = [change.seats[index] for index in change.viewer(visitor).own_seats]
        if not own:
            raise Forbidden(_("Take a seat yourself first."))
        if name not in (seat.name for seat in own[1:]):
            change.news.actor = own[0]
            seat = Seat(user=own[0].user, name=name, face=face, is_companion=True, sort_key=own[0].sort_key)
            seating.sit(change, seat)
            seating.deal_if_full(change)
    return change.visit(visitor)


def free_seat(*, game_id: str, visitor: Visitor, seat_id: int) -> None:
    """Empty a seat before the deal.

    The host frees any seat, and anyone else their own or their companions'.
    """
    with changing(game_id) as change:
        seat = next((seat for seat in change.seats if seat.pk == seat_id), None)
        if seat and seat.index not in change.viewer(visitor).own_seats:
            check_host(change.viewer(visitor))
        if change.state:
            raise Refused(_("The game has started, so the seats stay as they are."))
        if seat and change.game.status == Status.WAITING:
            seating.check_may_give_up(game_id, visitor)
            if seat.user and seat.user_id != visitor.user_id and not seat.is_companion:
                change.news.freed = FreedSeat.objects.create(game=change.game, user=seat.user)
            seating.withdraw(change, seat)


def cancel(*, game_id: str, visitor: Visitor) -> Visit:
    with changing(game_id) as change:
        check_host(change.viewer(visitor))
        if change.game.status == Status.WAITING:
            seating.check_may_give_up(game_id, visitor)
            seating.cancel(change)
        elif change.state:
            raise Refused(_("The game has started, so it can’t be cancelled."))
    return change.visit(visitor)


def _check_may_get_going(change: Change, visitor: Visitor) -> None:
    """The host may. At a club's rematch so may any player, as the others may have gone home."""
    viewer = change.viewer(visitor)
    if not (change.game.club_id and viewer.own_seats):
        check_host(viewer)
