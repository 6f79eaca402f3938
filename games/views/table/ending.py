"""The result at a finished table: the game's story, and the reasons to play again."""

from collections.abc import Sequence
from typing import NamedTuple

from babel.dates import format_date
from django.utils import timezone

from games.models import BotLevel
from games.queries.course import Round, rounds_of
from games.queries.pupils import has_a_pupil
from games.queries.standing import streak_of
from games.queries.table import TableSeat
from games.queries.together import wins_together
from games.story.moments import moments_of
from games.story.result import result_text, stand_in_text
from games.story.times import active_locale

from .scene import Scene

MOST_WIDE_ROUNDS = 7  # With more, a round is too narrow to fill from the left.


class Lap(NamedTuple):
    """One seat's part in one round."""

    tenths: int  # How much of its layout was filled.
    won: bool


class Lane(NamedTuple):
    seat: TableSeat
    laps: list[Lap]
    rounds_won: int

    @property
    def won_rounds(self) -> list[int]:
        return [number for number, lap in enumerate(self.laps, 1) if lap.won]


def context(scene: Scene) -> dict[str, object]:
    """What table/parts/result.html shows. Only the table's own players see their scores."""
    table, viewer = scene.table, scene.viewer
    first, rounds = table.ranking[0], rounds_of(table)
    winner = first if first.index == table.winner and not (first.resigned or first.stood_in) else None
    result: dict[str, object] = {
        "outcome": result_text(table, scene.you),
        "stand_in": stand_in_text(table),
        "winner": winner,
        "lanes": [
            Lane(seat, _laps(seat, rounds), scene.view.rounds_won[seat.index]) for seat in table.ranking
        ],
        "is_long_race": len(rounds) > MOST_WIDE_ROUNDS,
        "moments": list(moments_of(rounds, table)),
    }
    if viewer.seats and not has_a_pupil(table):  # A pupil's name stays in the club, whoever would share it.
        day = format_date(timezone.localdate(table.finished_at), "long", locale=active_locale())
        result["picture"] = {"outcome": result_text(table, None), "day": day}
    if not viewer.own_seats or any(seat.stood_in for seat in table.seats):
        return result
    me = table.seats[viewer.own_seats[0]]
    assert me.user_id
    wins = wins_together(table, me.user_id)
    rivals = [seat for seat in table.seats if seat.user_id != me.user_id]
    has_won = winner is not None and winner.user_id == me.user_id
    return result | {
        "score": [(seat, wins[seat.index]) for seat in sorted(table.seats, key=lambda seat: seat != me)],
        "streak": streak_of(me.user_id, turned=table.id),
        "offers_sharp": has_won and {seat.bot for seat in rivals} - {BotLevel.SHARP} == {BotLevel.EASY},
    }


def _laps(seat: TableSeat, rounds: Sequence[Round]) -> list[Lap]:
    index = seat.index
    return [Lap(10 * each.filled(index) // each.slots(index), each.winner == index) for each in rounds]
