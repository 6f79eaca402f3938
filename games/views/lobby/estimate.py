"""How long a table's game is likely to take."""

from dataclasses import replace
from typing import NamedTuple

from games.actions.lobby import Setup
from games.engine.length import expected_turns
from games.engine.rules import Rules
from games.story.terms import exact_time_text, rough_time_text

DAY = 86_400
TURN_IN_ONE_SITTING = 15  # Seconds: a guess, not a measurement.


class Estimate(NamedTuple):
    turns: int
    in_one_sitting: str
    pace: str = ""  # These three are for a game by post.
    at_that_pace: str = ""
    if_quick: str = ""


def estimate_of(setup: Setup) -> Estimate:
    def lasts(rules: Rules, seconds: int, seats: int) -> str:
        return rough_time_text(expected_turns(setup.seat_count, rules) * seconds * seats / setup.seat_count)

    # Bots answer at once, and companions share their device's wait.
    people = setup.seat_count - len(setup.bots)
    devices = people - len(setup.companions)
    pace = setup.turn_seconds or DAY
    together = Estimate(
        expected_turns(setup.seat_count, setup.rules), lasts(setup.rules, TURN_IN_ONE_SITTING, people)
    )
    if devices == 1 or pace < 3600:
        return together
    is_slow = pace >= DAY and setup.rules.rounds_to_win > 1
    return together._replace(
        pace=exact_time_text(pace),
        at_that_pace=lasts(setup.rules, pace, devices),
        if_quick=lasts(replace(setup.rules, rounds_to_win=1), pace, devices) if is_slow else "",
    )
