"""All that a circle's page shows to one reader. Its queries are as many for any circle."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from django.db.models import Case, F, Q, When
from django.utils import timezone

from accounts.models import User
from games.models import Circle, Game, Member, Pairing, Seat, Status
from games.models.seat import HAS_CARDS_TO_TURN
from games.queries.circles import can_play, is_asleep
from games.queries.entries import Entry
from games.queries.invitations import Invited, invitations_for
from games.queries.lists import PAGE_SIZE, listing
from games.queries.seat_requests import Unanswered, requests_for_host
from games.queries.table import Table, TableSeat, tables_by_id

from .circles import circles_open_to, members_of
from .getting_back import requests_for
from .scores import Pair, Scores, Wins, scores_of

RESULTS_SHOWN = 3
STEPS = 3


class Side(NamedTuple):
    member: Member
    seat: TableSeat
    rounds_won: int
    has_won: bool


class Match(NamedTuple):
    """A dealt game, as the whole circle sees it."""

    table: Table
    sides: list[Side]

    @property
    def winner(self) -> Member | None:
        return next((side.member for side in self.sides if side.has_won), None)


@dataclass(frozen=True, kw_only=True)
class Page:
    me: Member
    present: list[Member]
    my_turns: list[Entry]
    my_other_games: list[Entry]  # Those that the circle didn't deal.
    going: list[Match]
    results: list[Match]
    scores: Scores
    invitations: list[Invited]
    seat_requests: list[Unanswered]
    other_circles: list[Circle]
    now: datetime

    @property
    def circle(self) -> Circle:
        return self.me.circle

    @property
    def organiser(self) -> Member | None:
        return next((one for one in self.present if one.is_organiser), None)

    @property
    def may_organise(self) -> bool:
        return self.me.is_organiser and not self.me.is_provisional

    @property
    def mine_away(self) -> list[Member]:
        """The reader and their children, if they rest or sit out."""
        return [one for one in self.present if one.user_id == self.me.user_id and (one.rests or one.sits_out)]

    @property
    def playing(self) -> list[Member]:
        return [one for one in self.present if can_play(one, self.now)]

    @property
    def is_asleep(self) -> bool:
        return is_asleep(self.present, self.now)

    @property
    def tables_to_ask_for(self) -> list[Match]:
        """The reader's own games that are still on their lost phone. Each rival can let them in."""
        return [
            match
            for match in self.going
            if any(side.member == self.me and side.seat.user_id != self.me.user_id for side in match.sides)
        ]

    @property
    def invited(self) -> list[User]:
        return [] if self.circle.deals_at else list(self.circle.invited.all())

    @property
    def podium(self) -> list[tuple[int, list[Wins]]]:
        best = (row for row in self.scores.wins if row.wins and row.place <= STEPS)
        return [(place, list(rows)) for place, rows in groupby(best, key=lambda row: row.place)]

    @property
    def off_the_podium(self) -> list[Wins]:
        return [row for row in self.scores.wins if not row.wins or row.place > STEPS]

    @property
    def my_pairs(self) -> list[Pair]:
        """With the reader, or their child, on the left."""
        pairs = (_seen_from(self.me, pair) for pair in self.scores.pairs)
        return sorted((p for p in pairs if p.one.user_id == self.me.user_id), key=lambda p: p.one.is_child)

    @property
    def other_pairs(self) -> list[Pair]:
        return [p for p in self.scores.pairs if self.me.user_id not in (p.one.user_id, p.other.user_id)]

    @property
    def revisions(self) -> dict[str, int]:
        """A socket draws the page again when this changes. Names, faces and the date raise no revision."""
        shown: list[Match | Invited] = [*self.going, *self.results, *self.invitations]
        people = [(one.name, one.face) for one in self.present], self.playing, self.scores.month
        return {
            **{entry.id: entry.revision for entry in self.my_turns + self.my_other_games},
            **{each.table.id: each.table.revision for each in shown},
            **{key: number for asked in self.seat_requests for key, number in asked.revisions.items()},
            f"circle {people} {[row.wins for row in self.scores.wins]}": self.circle.revision,
        }


def page_for(me: Member) -> Page:
    assert me.user
    circle, user, now = me.circle, me.user, timezone.now()
    members = members_of(circle.id)
    present = [one for one in members if one.left_at is None]
    by_id = {one.pk: one for one in members}

    latest = circle.pairings.order_by("-pk").values("pk")[: len(present) + RESULTS_SHOWN]
    unbooked = circle.pairings.filter(month=None).values("pk")
    pairings = list(Pairing.objects.filter(Q(pk__in=latest) | Q(pk__in=unbooked)).order_by("pk"))
    tables = tables_by_id(Game.objects.filter(pk__in=[one.game_id for one in pairings]))
    mine = _open_games(user.pk)
    by_deadline = Game.objects.filter(pk__in=mine).order_by(F("due_at").asc(nulls_last=True), "id")
    entries = listing(by_deadline, user.pk, None).entries

    my_turns = [
        one for one in entries if one.is_my_turn or one.is_away or one.cards_to_turn or one.has_last_cards
    ]
    shown_first = {entry.id for entry in my_turns}
    matches = [
        _match(table, [by_id[pk] for pk in one.member_ids if pk in by_id])
        for one in pairings
        if (table := tables.get(one.game_id))
        and not (table.id in shown_first or table.keeps_cards_for(user.pk))
    ]
    shown = shown_first | {match.table.id for match in matches}
    going = [match for match in matches if match.table.status == Status.PLAYING]
    ended = [match for match in matches if match.table.status == Status.FINISHED]
    return Page(
        me=me,
        present=present,
        my_turns=sorted(my_turns, key=lambda entry: not entry.is_my_turn),
        my_other_games=[entry for entry in entries if entry.id not in shown],
        going=sorted(going, key=lambda match: match.table.id not in mine),
        results=sorted(ended, key=lambda match: match.table.finished_at or now, reverse=True)[:RESULTS_SHOWN],
        scores=scores_of(circle, members, user.pk),
        invitations=invitations_for(user),
        seat_requests=requests_for(me, present) + requests_for_host(user.pk),
        other_circles=[other for other in circles_open_to(user) if other != circle],
        now=now,
    )


def _open_games(user_id: int) -> list[str]:
    """A page of the user's games that go on or have cards to turn, those that wait for them first."""
    seats = Seat.objects.filter(HAS_CARDS_TO_TURN | Q(game__finished_at=None), user=user_id)
    can_wait = Case(When(HAS_CARDS_TO_TURN | Q(index=F("game__to_move")), then=0), default=1)
    games = seats.order_by(can_wait, F("game__due_at").asc(nulls_last=True)).values_list("game", flat=True)
    return list(games[:PAGE_SIZE])


def _match(table: Table, members: list[Member]) -> Match:
    rounds = table.view.rounds_won if table.view else (0, 0)
    sides = [
        Side(member, seat, won, seat.index == table.winner and not (seat.resigned or seat.stood_in))
        for member, seat, won in zip(members, table.seats, rounds, strict=False)
    ]
    return Match(table, sides)


def _seen_from(me: Member, pair: Pair) -> Pair:
    if pair.other == me or (pair.other.user_id == me.user_id and pair.one.user_id != me.user_id):
        return Pair(pair.other, pair.one, pair.other_wins, pair.one_wins)
    return pair
