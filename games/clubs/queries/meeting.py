"""A club as its hosts watch it. It costs the same few queries however many play."""

from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Self

from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.models import Club, ClubRound, Game
from games.queries.seat_requests import Unanswered, requests_for_host
from games.queries.table import Table, TableSeat, tables_by_id
from games.story.result import stand_in_text

from .players import players_of

IN_FOR = timedelta(minutes=5)  # After a pupil's last request. An open page makes one about every minute.
MEETING_LASTS = timedelta(hours=3)


@dataclass(frozen=True, slots=True)
class Place:
    """A seat in the overview."""

    seat: TableSeat
    is_in: bool
    face_up: int
    slots: int
    rounds_won: int


@dataclass(frozen=True, slots=True)
class WatchedTable:
    number: int | None  # None for a rematch or a game against bots.
    table: Table
    places: list[Place]

    @property
    def why_uncounted(self) -> str:
        return stand_in_text(self.table.for_a_page()) if self.table.ended_by else ""


@dataclass(frozen=True, slots=True)
class Attendee:
    player: User
    is_in: bool
    is_seated: bool  # In the latest round.
    is_ticked: bool  # For the next round, until the host says otherwise.


@dataclass(frozen=True, slots=True)
class Meeting:
    round: ClubRound | None  # The latest.
    tables: list[WatchedTable]
    other_games: list[WatchedTable]
    attendees: list[Attendee]
    seat_requests: list[Unanswered]

    @property
    def still_playing(self) -> int:
        return sum(not watched.table.ended_by for watched in self.tables)

    @property
    def unseated(self) -> list[Attendee]:
        return [attendee for attendee in self.attendees if not attendee.is_seated]

    @property
    def in_count(self) -> int:
        return sum(attendee.is_in for attendee in self.attendees)

    @property
    def next_number(self) -> int:
        return self.round.number + 1 if self.round else 1

    def with_ticks(self, ticked: set[int]) -> Self:
        attendees = [replace(one, is_ticked=one.player.pk in ticked) for one in self.attendees]
        return replace(self, attendees=attendees)


def meeting_of(club: Club, host_id: int) -> Meeting:
    now, latest, players = timezone.now(), club.rounds.last(), players_of(club)
    who_is_in = {player.pk for player in players if player.seen_at and abs(now - player.seen_at) < IN_FOR}
    numbers = dict(latest.tables.values_list("game", "number")) if latest else {}
    games = Game.objects.filter(pk__in=numbers) | club.games.unfinished()
    in_order = games.order_by(F("club_table__number").asc(nulls_last=True), "created_at", "id")
    watched = [
        WatchedTable(numbers.get(table.id), table, _places(table, who_is_in))
        for table in tables_by_id(in_order).values()
    ]
    tables = [one for one in watched if one.number]
    seated = {seat.user_id for one in tables for seat in one.table.seats}
    covered = {seat.user_id for one in tables for seat in one.table.seats if seat.absent}
    # A meeting starts with everyone ticked, and goes on with those who are there.
    goes_on = latest is not None and abs(now - latest.dealt_at) < MEETING_LASTS
    absent = {player.pk for player in players} - (seated - covered) - who_is_in if goes_on else set()
    attendees = [Attendee(p, p.pk in who_is_in, p.pk in seated, p.pk not in absent) for p in players]
    other_games = [one for one in watched if not one.number]
    return Meeting(latest, tables, other_games, attendees, requests_for_host(host_id, club_id=club.id))


def _places(table: Table, who_is_in: set[int]) -> list[Place]:
    places = []
    for seat in table.seats:
        layout = table.view.layouts[seat.index] if table.view else ()
        won = table.view.rounds_won[seat.index] if table.view else 0
        face_up = sum(card is not None for card in layout)
        places.append(Place(seat, seat.user_id in who_is_in, face_up, len(layout), won))
    return places
