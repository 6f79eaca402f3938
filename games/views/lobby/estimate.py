"""What the choices for a table come to, and how long its game is likely to take."""

from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django_stubs_ext import StrOrPromise

from games.actions.lobby import BY_POST_FROM, Setup
from games.engine.length import expected_turns, expected_visits
from games.models import OnTimeout
from games.story.terms import exact_time_text, kind_text, pace_text, rough_time_text

DAY = 86_400
TURN_IN_ONE_SITTING = 15  # Seconds: a guess, not a measurement.
MISSED_TURNS: dict[str, StrOrPromise] = {
    OnTimeout.AUTOPLAY: gettext_lazy("A missed turn is played for you"),
    OnTimeout.ASK: gettext_lazy("A missed turn waits for you"),
    OnTimeout.FORFEIT: gettext_lazy("A missed turn loses the game"),
}


class Estimate(NamedTuple):
    terms: list[str]
    turns: int
    time: str
    pace: str = ""  # The rest is for a game by post.
    visits: int = 0
    if_quick: str = ""


def estimate_of(setup: Setup, *, is_now: bool) -> Estimate:
    turns = expected_turns(setup.seat_count, setup.rules)
    people = setup.seat_count - len(setup.bots)
    pace = setup.turn_seconds or DAY
    if is_now or people - len(setup.companions) == 1 or pace < BY_POST_FROM:
        seconds = turns * TURN_IN_ONE_SITTING * people / setup.seat_count
        return Estimate(_terms(setup), turns, rough_time_text(seconds))
    waits, if_quick = _waits(setup), _waits(replace(setup, rules=replace(setup.rules, rounds_to_win=1)))
    suggests_quick = pace >= DAY and if_quick < waits / 2
    return Estimate(
        _terms(setup),
        turns,
        rough_time_text(waits * pace),
        pace=exact_time_text(pace),
        visits=round(waits) if setup.plays_ahead else 0,
        if_quick=rough_time_text(if_quick * pace) if suggests_quick else "",
    )


def _terms(setup: Setup) -> list[str]:
    """The folded choices in a line."""
    rounds = setup.rules.rounds_to_win
    terms = [
        kind_text(setup.rules),
        ngettext("%(count)s round to win", "%(count)s rounds to win", rounds) % {"count": rounds},
        pace_text(setup.turn_seconds),
    ]
    if setup.turn_seconds:
        terms.append(str(MISSED_TURNS[setup.on_timeout]))
    if setup.plays_ahead:
        terms.append(_("Waits only for choices"))
    return terms


def _waits(setup: Setup) -> float:
    """How often the table waits. Bots answer at once, and companions share their device's wait."""
    expected = expected_visits if setup.plays_ahead else expected_turns
    devices = setup.seat_count - len(setup.bots) - len(setup.companions)
    return max(expected(setup.seat_count, setup.rules) * devices / setup.seat_count, 1)
