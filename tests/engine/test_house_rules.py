import pytest

from games.engine.rules import HOUSE_RULES, PRESETS, InvalidRules, Rules


def test_the_defaults_are_the_published_game():
    assert Rules().to_json() == {
        "version": 1,
        "rounds_to_win": 3,
        "wilds": 4,
        "stops": 8,
        "trashed": 4,
        "steal": "any",
        "rotate": False,
    }


def test_a_table_can_choose_every_rule_but_the_version():
    assert ["version", *HOUSE_RULES] == list(Rules().to_json())


def test_what_each_preset_changes():
    standard = Rules().to_json().items()
    assert {name: dict(rules.to_json().items() - standard) for name, rules in PRESETS.items()} == {
        "standard": {},
        "quick": {"rounds_to_win": 1},
        "marathon": {"rounds_to_win": 10, "rotate": True},
        "classic": {"trashed": 0, "rotate": True},
        "hard": {"wilds": 2},
    }


@pytest.mark.parametrize(("preset", "size"), [("standard", 56), ("classic", 52), ("hard", 54)])
def test_the_size_of_the_deck(preset, size):
    assert len(PRESETS[preset].deck()) == size


@pytest.mark.parametrize(
    ("name", "least", "most"),
    [("rounds_to_win", 1, 10), ("wilds", 2, 8), ("stops", 4, 12), ("trashed", 0, 6)],
)
def test_a_number_is_allowed_up_to_each_end_of_its_range(name, least, most):
    for value in (least, most):
        assert getattr(Rules(**{name: value}), name) == value
    for value in (least - 1, most + 1):
        with pytest.raises(InvalidRules, match=f"{name} must be a whole number from {least} to {most}"):
            Rules(**{name: value})


@pytest.mark.parametrize(
    ("name", "value"), [("stops", 8.0), ("trashed", True), ("steal", "all"), ("rotate", 1)]
)
def test_a_value_of_the_wrong_kind_is_named(name, value):
    with pytest.raises(InvalidRules, match=name):
        Rules(**{name: value})


def test_missing_rules_take_their_defaults_and_unknown_ones_are_ignored():
    assert Rules.from_json({"wilds": 2, "colour": "red"}) == Rules(wilds=2)
