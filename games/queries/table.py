"""A game as pages, the API and mail see it. It is built from named fields, so it holds nothing hidden."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Self

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.names import as_is
from games.engine.rules import Rules
from games.engine.state import State
from games.engine.view import View
from games.errors import Damaged
from games.models import EndedBy, Game, Seat, Status
from games.models.game import GameQuerySet

# What decoding a damaged row can raise. Their texts could name hidden cards, so they are never shown.
UNREADABLE = (ValueError, TypeError, LookupError, AttributeError)


@dataclass(frozen=True, slots=True)
class TableSeat:
    id: int
    index: int
    name: str
    user_id: int | None
    is_guest: bool
    is_companion: bool
    bot: str
    cut: str
    cut_after_commitment: bool
    resigned: bool
    absent: bool
    misses: int
    standing_order: bool
    recap_from: int
    asked_back: bool
    nudged_at: datetime | None
    vacation_until: datetime | None
    gets_reminders: bool
    language: str = ""
    turned_to: int = 0
    played_ahead_to: int = 0
    has_cards_to_turn: bool = False
    stood_in: bool = False
    is_offered_reminders: bool = False
    shown_colour: int = 0
    longest_chain: int = 0
    came_by_handover: bool = False
    face: str = ""
    is_on_a_page: bool = False

    @classmethod
    def of(cls, seat: Seat) -> Self:
        user = seat.user
        away_until = user.vacation_until if user else None
        return cls(
            id=seat.pk,
            index=seat.index,
            name=str(seat),
            user_id=seat.user_id,
            is_guest=bool(user and user.is_guest),
            is_companion=seat.is_companion,
            bot=seat.bot,
            cut=seat.cut,
            cut_after_commitment=seat.cut_after_commitment,
            resigned=seat.resigned,
            absent=seat.absent,
            misses=seat.misses,
            standing_order=seat.standing_order,
            recap_from=seat.recap_from,
            turned_to=seat.turned_to,
            played_ahead_to=seat.played_ahead_to,
            has_cards_to_turn=seat.has_cards_to_turn,
            stood_in=seat.stood_in,
            is_offered_reminders=0 < seat.played_to == seat.offered_reminders_at,
            shown_colour=seat.shown_colour,
            longest_chain=seat.longest_chain,
            asked_back=seat.asked_back,
            came_by_handover=seat.came_by_handover,
            nudged_at=seat.nudged_at,
            face=seat.shown_face,
            language=user.language if user else "",
            vacation_until=away_until if away_until and away_until > timezone.now() else None,
            gets_reminders=bool(user and user.gets_reminders),
        )

    @property
    def said_name(self) -> str:
        """The name for a sentence. On a page it is kept from the browser's translator."""
        return as_is(self.name) if self.is_on_a_page else self.name


@dataclass(frozen=True, slots=True)
class Table:
    id: str
    status: Status
    host_id: int | None
    club_id: str | None
    invite: str  # Only for those who belong: not for watchers, nor for holders of a seat pass.
    listed: bool
    seat_count: int
    rules: Rules
    turn_seconds: int | None
    on_timeout: str
    commitment: str
    seats: tuple[TableSeat, ...]
    view: View | None  # None if the cards were never dealt.
    version: int
    revision: int
    deadline: datetime | None
    abandoned_at: datetime | None  # When it will end if nobody touches it.
    paused: bool
    asleep: bool
    ended_by: str
    winner: int | None
    created_at: datetime
    changed_at: datetime
    finished_at: datetime | None
    ended_by_operator: bool = False
    play_ahead: bool = False
    overdue_since: datetime | None = None  # The deadline that has passed, at a table that waits.
    started_at: datetime | None = None
    present: "Table | None" = None  # The true table, if this is an earlier one: see `turning.as_turned`.

    @classmethod
    def of(cls, game: Game, seats: Iterable[Seat], state: State | None = None) -> Self:
        """`state` saves decoding the game's, for a caller that has it already."""
        state = state or state_of(game)
        view = View.of(state) if state else None
        return cls(
            id=game.id,
            status=Status(game.status),
            host_id=game.host_id,
            club_id=game.club_id,
            invite=game.invite,
            listed=game.listed,
            seat_count=game.seat_count,
            rules=state.rules if state else game.house_rules,
            turn_seconds=game.turn_seconds,
            on_timeout=game.on_timeout,
            commitment=game.commitment,
            seats=tuple(map(TableSeat.of, seats)),
            view=view.ended(game.winner) if view and game.ended_by else view,
            version=game.version,
            revision=game.revision,
            deadline=game.deadline,
            abandoned_at=None if game.is_timed else game.due_at,
            paused=game.paused_with is not None,
            asleep=game.asleep,
            ended_by=game.ended_by,
            winner=game.winner,
            created_at=game.created_at,
            changed_at=game.changed_at,
            finished_at=game.finished_at,
            ended_by_operator=game.ended_by_operator,
            play_ahead=game.play_ahead,
            overdue_since=game.overdue_since,
            started_at=game.started_at,
        )

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.id])

    def for_a_page(self) -> Self:
        """The same table, whose sentences will have their names marked. Mail and the API need them plain."""
        return replace(self, seats=tuple(replace(seat, is_on_a_page=True) for seat in self.seats))

    @property
    def mover(self) -> TableSeat | None:
        return None if self.view is None or self.view.to_move is None else self.seats[self.view.to_move]

    def keeps_cards_for(self, user_id: int | None) -> bool:
        """Whether that user has cards to turn over here, so that the table as it is would spoil them."""
        return any(seat.has_cards_to_turn and seat.user_id == user_id for seat in self.seats)

    @property
    def is_cancelled(self) -> bool:
        return self.ended_by == EndedBy.ABANDONED and self.view is None

    @property
    def ranking(self) -> list[TableSeat]:
        """Best first. Whoever resigned ranks last, even if the bot in their seat went on to win."""
        won = self.view.rounds_won if self.view else [0] * len(self.seats)
        return sorted(
            self.seats, key=lambda seat: (seat.resigned, seat.index != self.winner, -won[seat.index])
        )


def state_of(game: Game) -> State | None:
    try:
        rules = game.house_rules
        return None if game.state is None else State.from_json(game.state, rules)
    except UNREADABLE:
        raise Damaged(_("This game can’t be opened until the site’s admin repairs it.")) from None


def is_readable(game: Game) -> bool:
    try:
        state_of(game)
    except Damaged:
        return False
    return True


def tables_by_id(games: GameQuerySet) -> dict[str, Table]:
    """The tables of many games, in two queries. A damaged game is left out, so that it blocks no other."""
    tables = {}
    for game in games.with_seats():
        with suppress(Damaged):
            tables[game.id] = Table.of(game, game.seats.all())
    return tables


def seats_of(game: Game) -> list[Seat]:
    return list(game.seats.select_related("user"))
