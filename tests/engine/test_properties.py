"""What holds in every game, under any house rules and however it is played."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.bots import BOTS
from games.engine.legal import legal_moves
from games.engine.moves import Discard, Draw, Place, Steal, Take, parse_move
from games.engine.play import IllegalMove, play, start
from games.engine.record import MAX_MOVES
from games.engine.rules import CHOICES, Rules
from games.engine.view import View
from tests.support.hidden import with_other_hidden_cards

EVERY_MOVE = [
    *(Draw(), Take(), Discard()),
    *(Place(slot) for slot in range(1, 11)),
    *(Steal(victim, number) for victim in range(4) for number in range(1, 11)),
]


def careless(view, lot):
    return lot.choice(view.legal)


def deals(max_rounds):
    house_rules = {name: st.sampled_from(choices) for name, choices in CHOICES.items()}
    rules = st.builds(Rules, **{**house_rules, "rounds_to_win": st.integers(1, max_rounds)})
    return st.builds(start, rules, st.integers(2, 4), st.binary(min_size=32, max_size=32))


def seeded(examples):
    return settings(derandomize=True, database=None, deadline=None, max_examples=examples)


def positions(state, player=careless):
    lot = Random(state.key)
    for _ in range(MAX_MOVES):
        yield state
        if state.to_move is None:
            return
        state, _ = play(state, player(View.of(state), lot))


@seeded(15)
@given(deals(max_rounds=2))
def test_no_card_appears_or_vanishes(deal):
    deck = Counter(deal.rules.deck())
    for state in positions(deal):
        laid_out = [slot.card for layout in state.layouts for slot in layout]
        held = [state.hand] if state.hand else []
        assert Counter([*laid_out, *held, *state.draw_pile, *state.discards]) == deck


@seeded(6)
@given(deals(max_rounds=2))
def test_every_listed_move_plays_and_every_other_is_refused(deal):
    for state in positions(deal):
        assert {move for move in EVERY_MOVE if is_accepted(state, move)} == set(legal_moves(state))
        assert bool(legal_moves(state)) == (state.winner is None)


def is_accepted(state, move):
    try:
        play(state, move)
    except IllegalMove:
        return False
    return True


@pytest.mark.parametrize("player", [*BOTS.values(), careless], ids=lambda player: player.__name__)
@seeded(8)
@given(deal=deals(max_rounds=10))
def test_games_end(player, deal):
    *_, end = positions(deal, player)
    assert end.rounds_won[end.winner] == deal.rules.rounds_to_win
    assert sorted(end.rounds_won)[-2] < deal.rules.rounds_to_win


@seeded(6)
@given(deals(max_rounds=1))
def test_the_view_does_not_depend_on_hidden_cards(deal):
    for state in positions(deal):
        assert View.of(with_other_hidden_cards(state)) == View.of(state)


def test_a_state_does_not_print_its_cards():
    state = replace(start(Rules(), 2, b"key"), key=b"do not print")
    assert "draw_pile" not in repr(state)
    assert "do not print" not in repr(state)


@pytest.mark.parametrize("move", EVERY_MOVE[::7], ids=str)
def test_a_move_is_read_as_it_is_written(move):
    assert parse_move(str(move)) == move
