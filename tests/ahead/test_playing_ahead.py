"""Which tables play ahead, and what that plays."""

import hashlib
from statistics import median

import pytest

from accounts.tokens import create_token
from games.actions import lobby, play, rematch
from games.engine.length import expected_visits
from games.engine.rules import Rules
from games.models import Game
from games.queries.access import Visitor
from tests.lobby.steps import CHOICES, browser, invite_url
from tests.support.games import current, make_move, play_to_end, start_game

SENTENCE = "waits for you only when you have a choice"


@pytest.mark.parametrize(
    ("choices", "plays_ahead"),
    [
        ({}, True),
        ({"pace": 3600, "preset": "marathon"}, True),
        ({"pace": "none", "seats": 3, "player3": "easy"}, True),
        ({"pace": 60}, False),
        ({"pace": "", "when": "now"}, False),
        ({"pace": "", "when": "now", "play_ahead": True}, True),
        ({"preset": "quick"}, False),
        ({"rounds_to_win": 2}, False),
        ({"player2": "sharp"}, False),
        ({"seats": 3, "player2": "companion", "name2": "Kid"}, False),
        ({"play_ahead": False}, False),
        ({"play_ahead": True, "preset": "quick", "player2": "easy"}, True),
    ],
)
def test_the_form_plays_ahead_where_it_suits_unless_the_host_chooses(ani, choices, plays_ahead):
    host = browser(ani)
    host.post("/new/", CHOICES | choices)
    assert Game.objects.get().play_ahead == plays_ahead
    estimate = host.get("/new/estimate/", CHOICES | choices).text
    assert ("Waits only for choices" in estimate) == plays_ahead


@pytest.mark.parametrize("choice", [None, True])
def test_a_companion_who_sits_down_later_ends_the_default_but_not_a_choice(ani, choice):
    table = lobby.create_table(host=ani, setup=lobby.Setup(seat_count=2, play_ahead=choice)).table
    assert SENTENCE in browser().get(invite_url(table)).text
    dealt = lobby.add_companion(game_id=table.id, visitor=Visitor(ani.pk), name="Kid").table
    assert dealt.play_ahead == bool(choice)


def test_the_untouched_forms_game_for_two_takes_a_median_of_at_most_ten_visits(ani, ben):
    host, counts = browser(ani), []
    form = host.get("/new/").context["form"]
    untouched = {field.name: field.value() for field in form if field.value() is not None}
    for seed in range(11):
        row = Game.objects.get(pk=host.post("/new/", untouched).url.split("/")[-2])
        Game.objects.filter(pk=row.pk).update(secret=hashlib.sha256(bytes([seed])).hexdigest())
        game, movers = lobby.join(invite=row.invite, user=ben).table, [None]
        while game.mover:
            if game.mover.index != movers[-1]:
                movers.append(game.mover.index)
            game = make_move(game)
        counts.append(len(movers) - 1)
    assert median(counts) <= 10
    assert expected_visits(2, Rules()) == pytest.approx(median(counts), rel=0.25)


def test_a_program_is_only_ever_asked_where_it_has_several_plays(client, ani):
    headers = {"Authorization": f"Bearer {create_token(ani, 'bot')}"}

    def call(path, **body):
        return client.post(f"/api/v1/games{path}", body, "application/json", headers=headers).json()

    assert call("", seats=2, bots=["easy"])["play_ahead"] is False
    game = call("", seats=2, bots=["easy"], play_ahead=True)
    while legal := game["state"]["legal"]:
        assert game["play_ahead"]
        assert sum(move.startswith(("place", "steal")) for move in legal) > 1
        game = call(f"/{game['id']}/moves", move=legal[-1], version=game["version"])
    moves = client.get(f"/api/v1/games/{game['id']}/record", headers=headers).json()["moves"]
    assert {move["by"] for move in moves if move["seat"] == 0 and move["move"] == "draw"} == {"autopilot"}


def test_whoever_goes_straight_to_their_choices_has_no_cards_to_turn(ani, ben):
    game = start_game(ani, ben, play_ahead=True)
    assert all(seat.has_cards_to_turn for seat in game.seats)
    play.set_straight_to_choices(user=ani, on=True)
    while (game := current(game)).mover:
        assert not game.seats[0].has_cards_to_turn
        assert game.view.hand in ("W", "T")
        make_move(game)
    assert not game.seats[0].has_cards_to_turn


def test_a_rematch_plays_ahead_too(ani, ben):
    game = play_to_end(start_game(ani, ben, play_ahead=True))
    assert rematch.rematch(game_id=game.id, user=ani).table.play_ahead
