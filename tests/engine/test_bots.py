from random import Random

import pytest

from games.engine.bots import easy, plain, sharp
from games.engine.hint import Hint, Why, hint
from games.engine.moves import Draw, Place, Steal, Take
from games.engine.view import View
from tests.support.positions import table

EMPTY = ". . . . . . . . . ."
HAS_ONE = "1 . . . . . . . . ."


def choices(bot, state):
    return {str(bot(View.of(state), Random(seed))) for seed in range(40)}


def test_plain_always_takes_and_easy_only_sometimes():
    state = table(EMPTY, EMPTY, discards="4")
    assert choices(plain, state) == {"take"}
    assert choices(easy, state) == {"take", "draw"}


@pytest.mark.parametrize("bot", [plain, easy, sharp])
def test_no_bot_discards_by_choice(bot):
    assert choices(bot, table(EMPTY, EMPTY, hand="4")) == {"place 4"}


def test_plain_steals_what_it_can_place_if_it_can():
    assert choices(plain, table("1 W . . . . . . .", "1 2 3 . . . . . . 10", hand="T")) == {
        "steal 1 2",
        "steal 1 3",
    }
    assert choices(plain, table(HAS_ONE, HAS_ONE, HAS_ONE, hand="T")) == {"steal 1 1", "steal 2 1"}


def test_plain_places_a_wild_by_lot():
    assert choices(plain, table("1 2 3 4 5 6 7 T . .", EMPTY, hand="W")) == {"place 8", "place 9", "place 10"}


HINTS = [
    (table(EMPTY, EMPTY), Hint(Draw(), Why.NOTHING_TO_TAKE)),
    (table(HAS_ONE, HAS_ONE, discards="T"), Hint(Draw(), Why.NOTHING_WORTH_STEALING)),
    (table(EMPTY, EMPTY, discards="4"), Hint(Take(), Why.TAKE_NUMBER, 4)),
    (table(EMPTY, EMPTY, discards="W"), Hint(Take(), Why.TAKE_WILD)),
    (table(EMPTY, HAS_ONE, discards="T"), Hint(Take(), Why.TAKE_TO_STEAL)),
    (table(EMPTY, EMPTY, hand="4"), Hint(Place(4), Why.FITS, 4)),
    (table("W 2 3 4 5 6 7 8 9 .", EMPTY, hand="1"), Hint(Place(1), Why.FREES_WILD, 1)),
    (table("1 2 3 4 5 6 7 8 9 T", EMPTY, hand="W"), Hint(Place(10), Why.WINS_ROUND, 10)),
    (
        table("T . . . . . . . . .", "1 . . . . . 7 . . .", hand="W", discards="1 1 1 7 7 5"),
        Hint(Place(7), Why.RAREST_SLOT, 7, unseen=1),
    ),
    (
        table(HAS_ONE, ". 2 . . . . . . . .", "1 2 3 W . . . . . .", hand="T", discards="3"),
        Hint(Steal(2, 2), Why.STEAL_NEEDED, 2, victim=2, unseen=2),
    ),
    (
        table(HAS_ONE, HAS_ONE, "1 W . . . . . . . .", hand="T"),
        Hint(Steal(2, 1), Why.SLOW_LEADER, 1, victim=2, to_go=8),
    ),
]


@pytest.mark.parametrize(("state", "expected"), HINTS, ids=[expected.why for _, expected in HINTS])
def test_sharp_plays_its_hint_and_says_why(state, expected):
    assert hint(View.of(state)) == expected
    assert choices(sharp, state) == {str(expected.move)}


def test_every_reason_has_an_example():
    assert {expected.why for _, expected in HINTS} == set(Why)
