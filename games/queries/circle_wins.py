"""A circle's wins month by month, as one reader may know them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from games.models import Circle, Pairing, Seat, Status

from .circles import month_at
from .turning import unturned_games


@dataclass(frozen=True, slots=True)
class Result:
    pairing: Pairing
    month: date
    winner_id: int | None


@dataclass
class Month:
    wins: Counter[int] = field(default_factory=Counter)  # By member.
    unturned: Counter[int] = field(default_factory=Counter)  # Games that, for all the reader knows, they won.

    @property
    def leaders(self) -> list[int]:
        most = max(self.wins.values(), default=0)
        return sorted(member for member, wins in self.wins.items() if wins == most > 0)

    @property
    def champions(self) -> list[int]:
        """The leaders, or nobody if the games whose cards are still to be turned could change who leads."""
        leaders, most = self.leaders, max(self.wins.values(), default=0)
        rivals = (member for member in self.unturned if [member] != leaders)
        is_open = any(self.wins[member] + self.unturned[member] >= most for member in rivals)
        return [] if is_open else leaders


@dataclass(frozen=True, slots=True)
class Corrections:
    """How what a reader may know differs from what is booked."""

    unbooked: list[Result]  # These have just ended, and count already.
    unturned: list[Result]  # These don't count yet, booked or not.


def results(circle: Circle, pairings: QuerySet[Pairing]) -> list[Result]:
    """Of those that have ended, oldest first."""
    stand_in = Seat.objects.filter(game=OuterRef("game"), index=OuterRef("game__winner"), stood_in=True)
    rows = pairings.filter(game__status=Status.FINISHED).annotate(
        finished_at=F("game__finished_at"), winning_seat=F("game__winner"), by_stand_in=Exists(stand_in)
    )
    return [
        Result(
            row,
            row.month or month_at(circle, row.finished_at),
            None if row.winning_seat is None or row.by_stand_in else row.member_ids[row.winning_seat],
        )
        for row in sorted(rows, key=lambda row: row.pk)
    ]


def corrections_for(circle: Circle, reader_id: int) -> Corrections:
    # By its game alone, or the database would go through the circle's years to find these few.
    unturned = results(circle, Pairing.objects.filter(game__in=unturned_games(reader_id)))
    unturned = [result for result in unturned if result.pairing.circle_id == circle.pk]
    hidden = {result.pairing.pk for result in unturned}
    unbooked = results(circle, circle.pairings.filter(month=None))
    return Corrections([result for result in unbooked if result.pairing.pk not in hidden], unturned)


def months_of(circle: Circle, corrections: Corrections, which: Q) -> defaultdict[date, Month]:
    """`which` picks the booked months to read."""
    months: defaultdict[date, Month] = defaultdict(Month)
    booked = circle.pairings.filter(which, winner__isnull=False).values_list("month", "winner")
    for month, winner_id, wins in booked.annotate(wins=Count("*")):
        months[month].wins[winner_id] = wins
    for result in corrections.unbooked:
        if result.winner_id:
            months[result.month].wins[result.winner_id] += 1
    for result in corrections.unturned:
        months[result.month].unturned.update(result.pairing.member_ids)
        if result.pairing.winner_id:
            months[result.month].wins -= Counter([result.pairing.winner_id])
    return months


def champions_of(circle: Circle, month: date, reader_id: int) -> list[int]:
    """The ids of the members who won a month, if the reader may know them."""
    return months_of(circle, corrections_for(circle, reader_id), Q(month=month))[month].champions
