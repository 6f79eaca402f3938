"""A house rule that the engine knows is offered and shown everywhere."""

import pytest
from bs4 import BeautifulSoup
from django.test import Client

from games.actions import lobby
from games.api.bodies import HouseRules
from games.engine.rules import CHOICES, HOUSE_RULES, Rules
from games.story.house_rules import LABELS, choices_of
from tests.support.games import start_game
from tests.support.staff import game_url, make_admin


def facts(user, url):
    client = Client()
    client.force_login(user)
    page = BeautifulSoup(client.get(url).content, "html.parser")
    return {term.text: term.find_next("dd").text for term in page.select("dt")}


def test_the_engine_the_words_and_the_api_know_the_same_rules():
    assert list(LABELS) == HOUSE_RULES
    assert HouseRules().model_dump() == Rules().to_json()
    assert set(Rules().to_json()) == set(CHOICES)


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_every_value_has_words(name):
    assert list(choices_of(name)) == list(CHOICES[name])


def test_the_waiting_room_the_table_and_the_admin_use_the_same_words(ani, ben):
    terms = {"rules": Rules(wilds=7, rotate=True), "turn_seconds": 3600, "on_timeout": "forfeit"}
    waiting = lobby.create_table(host=ani, setup=lobby.Setup(seat_count=2, **terms)).table
    game = start_game(ani, ben, **terms)
    expected = {
        "Wild cards": "7",
        "Stealing": "Any number",
        "Who starts a round": "Each player in turn",
        "Time for a turn": "1 hour",
        "If someone runs out of time": "They lose",
    }
    assert expected.items() <= facts(ani, waiting.get_absolute_url()).items()
    assert expected.items() <= facts(ani, f"/games/{game.id}/rules/").items()
    assert expected.items() <= facts(make_admin("Olga"), game_url(game)).items()


def test_rules_that_cannot_come_into_play_are_left_out(ani, ben):
    game = start_game(ani, ben, rules=Rules(trashed=0), turn_seconds=None)
    shown = facts(ani, f"/games/{game.id}/rules/")
    assert shown["Time for a turn"] == "No time limit"
    assert {"Stealing", "If someone runs out of time"}.isdisjoint(shown)
