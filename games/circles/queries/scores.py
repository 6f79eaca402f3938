"""A circle's scores, without the games whose cards the reader has still to turn."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import combinations

from django.db.models import Q
from django.utils import timezone

from games.models import Circle, Member, Tally
from games.queries.circle_wins import Corrections, corrections_for, months_of
from games.queries.circles import month_at, months_on

MONTHS_SHOWN = 12


@dataclass(frozen=True, slots=True)
class Wins:
    member: Member
    wins: int
    place: int  # Equal wins share one.


@dataclass(frozen=True, slots=True)
class Pair:
    one: Member
    other: Member
    one_wins: int
    other_wins: int


@dataclass(frozen=True, slots=True)
class Champions:
    month: date
    members: list[Member]  # Empty while it hangs on cards that the reader has still to turn.
    wins: int


@dataclass(frozen=True, slots=True)
class Scores:
    month: date
    wins: list[Wins]  # This month's, best first.
    pairs: list[Pair]
    champions: list[Champions]  # Newest first.

    @property
    def crowned(self) -> set[int]:
        """The ids of the last champions. A month without games leaves the crown where it is."""
        return {member.pk for last in self.champions[:1] for member in last.members}


def scores_of(circle: Circle, members: Iterable[Member], reader_id: int) -> Scores:
    """`members` has those who have left too, as their wins stand."""
    by_id, this_month = {member.pk: member for member in members}, month_at(circle, timezone.now())
    corrections = corrections_for(circle, reader_id)
    won = circle.pairings.filter(month__lt=this_month, winner__isnull=False).order_by("-month")
    since = months_on(won.values_list("month", flat=True).first() or this_month, 1 - MONTHS_SHOWN)
    months = months_of(circle, corrections, Q(month__range=(since, this_month)))
    champions = [
        Champions(month, [by_id[pk] for pk in past.champions], max(past.wins.values(), default=0))
        for month, past in sorted(months.items(), reverse=True)
        if since <= month < this_month
    ]
    present = [member for member in by_id.values() if member.left_at is None]
    wins = _ranked(by_id.values(), months[this_month].wins)
    return Scores(this_month, wins, _pairs(present, corrections), champions)


def _ranked(members: Iterable[Member], wins: Counter[int]) -> list[Wins]:
    shown = [member for member in members if member.left_at is None or wins[member.pk]]
    counts = sorted((wins[member.pk] for member in shown), reverse=True)
    rows = [Wins(member, wins[member.pk], counts.index(wins[member.pk]) + 1) for member in shown]
    return sorted(rows, key=lambda row: row.place)


def _pairs(members: Sequence[Member], corrections: Corrections) -> list[Pair]:
    tallies = Tally.objects.filter(winner__in=members).values_list("winner", "loser", "wins")
    wins = Counter({(winner, loser): count for winner, loser, count in tallies})
    for result in corrections.unbooked:
        if winner := result.winner_id:
            wins[winner, result.pairing.rival_of(winner)] += 1
    for result in corrections.unturned:
        if winner := result.pairing.winner_id:
            wins[winner, result.pairing.rival_of(winner)] -= 1
    pairs = (Pair(a, b, wins[a.pk, b.pk], wins[b.pk, a.pk]) for a, b in combinations(members, 2))
    return [pair for pair in pairs if pair.one_wins or pair.other_wins]
