import json
from pathlib import Path

import pytest

from games.engine.events import Event
from games.engine.record_reader import read_record
from games.engine.replay import replay, verify
from games.engine.state import State
from games.engine.view import View

RECORDS = Path(__file__).parents[1] / "records"
NAMES = ["house-rules-3", "quick-3", "small-deck-4", "standard-2", "standard-4"]

pytestmark = pytest.mark.parametrize("name", NAMES)


def load(name):
    return read_record((RECORDS / f"{name}.json").read_bytes())


def test_every_step_shows_the_recorded_table(name):
    expected = [json.loads(line) for line in (RECORDS / f"{name}.steps.jsonl").read_text().splitlines()]
    for step, table in zip(replay(load(name)), expected, strict=True):
        assert View.of(step.state).to_json() == {**table, "legal": sorted(table["legal"])}, step.number


def test_the_record_holds(name):
    assert verify(load(name)).ended_by == "win"


def test_a_record_is_written_as_it_was_read(name):
    original = json.loads((RECORDS / f"{name}.json").read_text())
    original["result"]["resigned"] = []
    assert load(name).to_json() == original


def test_states_and_events_survive_being_stored(name):
    for _, _, state, events in replay(load(name)):
        assert State.from_json(json.loads(json.dumps(state.to_json())), state.rules) == state
        assert [Event.from_json(json.loads(json.dumps(event.to_json()))) for event in events] == events


def test_a_card_in_hand_is_read_back_as_the_very_card(name):
    """Equality would not tell, as a card equals its text."""
    holding = next(step.state for step in replay(load(name)) if step.state.hand)
    assert State.from_json(holding.to_json(), holding.rules).hand is holding.hand


def test_steps_are_numbered_by_the_moves_made(name):
    record = load(name)
    assert [(step.number, step.move) for step in replay(record)] == list(enumerate([None, *record.moves]))
