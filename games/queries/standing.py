"""How one person's finished games went."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby, takewhile
from typing import Any, NamedTuple, Self

from django.db.models import Case, Count, F, Max, Q, QuerySet, Value, When
from django.utils.translation import gettext as _

from accounts.faces import BOT_FACE
from accounts.models import User
from games.models import BotLevel, EndedBy, Game, Seat

# A bot plays on for someone who resigned, and its win is not theirs.
_WON = Q(game__winner=F("index"), resigned=False)


class Outcome(NamedTuple):
    game_id: str
    finished_at: datetime
    players: int
    won: bool
    resigned: bool
    longest_chain: int
    steals: int


@dataclass(frozen=True, slots=True)
class Standing:
    outcomes: tuple[Outcome, ...]  # Oldest first.
    wins: int
    streak: int
    best_streak: int
    longest_chain: int
    steals: int


@dataclass(frozen=True, slots=True)
class Rival:
    name: str
    games: int
    my_wins: int
    their_wins: int
    face: str = field(default="", compare=False)

    @classmethod
    def of(cls, row: Mapping[str, Any]) -> Self:
        if row["bot"]:
            name = _("Easy bot") if row["bot"] == BotLevel.EASY else _("Sharp bot")
        else:
            name = row["called"] or _("Former player")
        face = BOT_FACE if row["bot"] else row["their_face"]
        return cls(name, row["games"], row["my_wins"], row["their_wins"], face)


def standing_of(user: User) -> Standing:
    rows = (
        _counted_seats(user.pk)
        .annotate(won=Case(When(_WON, then=True), default=False))
        .order_by("game__finished_at", "pk")
        .values_list(
            "game_id", "game__finished_at", "game__seat_count", "won", "resigned", "longest_chain", "steals"
        )
    )
    outcomes = tuple(map(Outcome._make, rows))
    streaks = [len(list(run)) if won else 0 for won, run in groupby(outcome.won for outcome in outcomes)]
    return Standing(
        outcomes=outcomes,
        wins=sum(streaks),
        streak=streaks[-1] if streaks else 0,
        best_streak=max(streaks, default=0),
        longest_chain=max((outcome.longest_chain for outcome in outcomes), default=0),
        steals=sum(outcome.steals for outcome in outcomes),
    )


def streak_of(user_id: int, *, turned: str = "") -> int:
    """How many of their latest games someone has won in a row. `turned` is as for `tallied`."""
    seats = _counted_seats(user_id, turned).annotate(won=Case(When(_WON, then=True), default=False))
    return len(
        list(takewhile(bool, seats.order_by("-game__finished_at", "-pk").values_list("won", flat=True)))
    )


def rival_rows(user: User) -> QuerySet[Seat, Mapping[str, Any]]:
    """Rows for `Rival.of`, most played first. Bots count as one rival a level, and companions by name."""
    mine = _counted_seats(user.pk)
    called = Case(
        When(~Q(bot=""), then=Value("")),
        When(Q(is_companion=True) | Q(user=None), then="name"),
        default="user__name",
    )
    return (
        Seat.objects.filter(game__in=mine.values("game"))
        .exclude(user=user, is_companion=False)
        .values("user", "is_companion", "bot", called=called)
        .annotate(
            games=Count("game", distinct=True),
            my_wins=Count("game", distinct=True, filter=Q(game__in=mine.filter(_WON).values("game"))),
            their_wins=Count("pk", filter=_WON),
            their_face=Max(Case(When(is_companion=True, then="face"), default="user__face")),
        )
        .order_by("-games", "bot", "called", "user", "is_companion")
    )


def opponents(user: User, outcomes: Sequence[Outcome]) -> dict[str, list[Seat]]:
    """The other players' seats, by game."""
    others: dict[str, list[Seat]] = {outcome.game_id: [] for outcome in outcomes}
    seats = Seat.objects.filter(game__in=others).exclude(user=user, is_companion=False)
    for seat in seats.select_related("user"):
        others[seat.game_id].append(seat)
    return others


def _counted_seats(user_id: int, turned: str = "") -> QuerySet[Seat]:
    """The seats that count in a tally.

    An abandoned game counts for nobody, except as a loss for those who resigned from it.
    """
    games = Game.objects.played_by(user_id).tallied(reader_id=user_id, turned=turned)
    dealt = Seat.objects.filter(game__in=games)
    return dealt.filter(
        Q(resigned=True) | ~Q(game__ended_by=EndedBy.ABANDONED), user_id=user_id, is_companion=False
    )
