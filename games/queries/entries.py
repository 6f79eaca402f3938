"""A table as one reader's lists show it. It is built from named fields, and holds nothing unturned."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from typing import Self

from django.urls import reverse

from games.engine.rules import Rules

from .table import Table


@dataclass(slots=True)
class Unseen:
    """What has happened at a table that its reader has yet to be shown."""

    cards: int = 0
    wins: Counter[int] = field(default_factory=Counter)  # Rounds, by seat.
    reactions: set[int] = field(default_factory=set)  # The seats that made them.


@dataclass(frozen=True, slots=True)
class ListedSeat:
    name: str
    face: str
    shown_colour: int
    user_id: int | None
    is_companion: bool
    bot: str
    is_me: bool  # The reader, and not their companion.
    wins: int
    has_reacted: bool


@dataclass(frozen=True, slots=True)
class Ending:
    at: datetime | None
    is_cancelled: bool
    i_resigned: bool
    winner: ListedSeat | None
    bot_won: bool  # In a person's seat.
    is_counted: bool


@dataclass(frozen=True, slots=True)
class Entry:
    id: str
    revision: int
    host_id: int | None
    club_id: str | None
    seat_count: int
    rules: Rules
    turn_seconds: int | None
    on_timeout: str
    started_at: datetime | None
    seats: list[ListedSeat]  # The reader's come first.
    cards_to_turn: int
    has_last_cards: bool
    is_my_turn: bool  # Or their companion's.
    is_away: bool  # A bot keeps a seat of theirs warm, or would if the game were not asleep.
    asleep: bool
    # The rest is empty while the reader has cards to turn, unless the table waits for them.
    mover: ListedSeat | None
    deadline: datetime | None
    is_paused: bool
    is_overdue: bool
    ending: Ending | None

    @classmethod
    def of(cls, table: Table, user_id: int, unseen: Unseen, *, clocks_paused: bool) -> Self:
        mine = [seat for seat in table.seats if seat.user_id == user_id]
        seats = _seats(table, user_id, unseen)
        is_behind = table.keeps_cards_for(user_id)
        is_my_turn = table.mover in mine
        mover = table.mover if is_my_turn or not is_behind else None
        return cls(
            id=table.id,
            revision=table.revision,
            host_id=table.host_id,
            club_id=table.club_id,
            seat_count=table.seat_count,
            rules=table.rules,
            turn_seconds=table.turn_seconds,
            on_timeout=table.on_timeout,
            started_at=table.started_at,
            seats=sorted(seats, key=lambda seat: (not seat.is_me, seat.user_id != user_id)),
            cards_to_turn=max(unseen.cards, 1) if is_behind else 0,  # The last may be in their hand.
            has_last_cards=is_behind and bool(table.ended_by),
            is_my_turn=is_my_turn,
            is_away=table.mover is not None and any(seat.absent for seat in mine),
            mover=seats[mover.index] if mover else None,
            deadline=table.deadline if mover else None,
            is_paused=bool(mover and (table.paused or (clocks_paused and table.deadline))),
            is_overdue=bool(mover and table.overdue_since),
            asleep=table.asleep,
            ending=_ending(table, seats) if table.ended_by and not is_behind else None,
        )

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.id])

    @property
    def others(self) -> list[ListedSeat]:
        """At a table where only the reader's companion plays, that is everyone, with her first."""
        return [seat for seat in self.seats if not seat.is_me]

    @property
    def round(self) -> int:
        return 1 + sum(seat.wins for seat in self.seats)

    @property
    def is_over(self) -> bool:
        return self.has_last_cards or self.ending is not None


def _seats(table: Table, user_id: int, unseen: Unseen) -> list[ListedSeat]:
    return [
        ListedSeat(
            name=seat.name,
            face=seat.face,
            shown_colour=seat.shown_colour,
            user_id=seat.user_id,
            is_companion=seat.is_companion,
            bot=seat.bot,
            is_me=seat.user_id == user_id and not seat.is_companion,
            wins=table.view.rounds_won[seat.index] - unseen.wins[seat.index] if table.view else 0,
            has_reacted=seat.index in unseen.reactions,
        )
        for seat in table.seats
    ]


def _ending(table: Table, seats: list[ListedSeat]) -> Ending:
    winner = None if table.winner is None else table.seats[table.winner]
    return Ending(
        at=table.finished_at,
        is_cancelled=table.is_cancelled,
        i_resigned=any(seat.resigned and seats[seat.index].is_me for seat in table.seats),
        winner=seats[winner.index] if winner else None,
        bot_won=bool(winner and (winner.resigned or winner.stood_in)),
        is_counted=not any(seat.stood_in for seat in table.seats),
    )
