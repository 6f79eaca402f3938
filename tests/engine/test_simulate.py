import re
from io import StringIO
from statistics import median

import pytest
from django.core.management import CommandError, call_command

from games.engine.bots import easy, plain, sharp
from games.engine.length import expected_turns
from games.engine.rules import PRESETS, Rules
from games.engine.simulate import simulate, wilson_interval


def report(command_line):
    output = StringIO()
    call_command("simulate", *command_line.split(), stdout=output)
    return output.getvalue()


def test_the_report_gives_rules_rates_and_lengths():
    text = report("sharp easy plain --games 12 --preset quick --wilds 8 --rotate")
    assert "rounds_to_win 1, wilds 8, stops 8, trashed 4, steal any, rotate true" in text
    wins = re.findall(r"^(\w+) +(\d+) +[\d.]+% +[\d.]+% to [\d.]+%$", text, re.MULTILINE)
    assert [name for name, _ in wins] == ["sharp", "easy", "plain"]
    assert sum(int(count) for _, count in wins) == 12
    assert re.search(r"^Turns( +\d+){3}\nMoves( +\d+){3}$", text, re.MULTILINE)


def test_a_seed_fixes_the_games():
    def games(seed):
        return list(simulate([easy, plain], PRESETS["quick"], games=5, seed=seed))

    assert games(1) == games(1) != games(2)


@pytest.mark.parametrize(
    ("command_line", "cause"),
    [
        ("sharp", "2 to 4 bots"),
        ("sharp clever", "invalid choice"),
        ("sharp easy --games 0", "at least 1"),
        ("sharp easy --wilds 0", "wilds must be a whole number from 2 to 8"),
    ],
)
def test_a_wrong_option_is_named(command_line, cause):
    with pytest.raises(CommandError, match=cause):
        report(command_line)


def test_the_interval_is_wilsons():
    assert wilson_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_sharp_beats_easy():
    wins = [game.winner for game in simulate([easy, sharp], Rules(), games=60, seed=0)]
    assert wins.count(1) > wins.count(0)


def test_the_bots_take_turns_to_start():
    starters = []

    def named(name):
        def bot(view, lot):
            if view.turn == 1 and view.hand is None:
                starters.append(name)
            return plain(view, lot)

        return bot

    list(simulate([named("a"), named("b"), named("c")], PRESETS["quick"], games=4, seed=0))
    assert starters == ["a", "b", "c", "a"]


@pytest.mark.parametrize(("seats", "rules"), [(2, Rules(wilds=8, stops=4)), (4, PRESETS["quick"])])
def test_the_expected_length_is_near_that_of_other_games(seats, rules):
    turns = median(game.turns for game in simulate([plain] * seats, rules, games=50, seed=7))
    assert expected_turns(seats, rules) == pytest.approx(turns, rel=0.25)
