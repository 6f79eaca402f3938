"""When a reaction is offered, and when it reaches the others."""

from datetime import timedelta

from bs4 import BeautifulSoup
from django.utils import timezone

from games.engine.rules import Rules
from games.models import Reaction
from tests.support.games import arrange, current, make_move, play_turn, start_game

EMPTY = ". . . . . . . . . ."


def news_for(client, game):
    return BeautifulSoup(client.see(game), "html.parser").select_one(".news")


def offer_to(client, game):
    """What the button beside the news sends."""
    return {field["name"]: field["value"] for field in news_for(client, game).select("[form=reacting]")}


def test_a_reaction_is_said_once_and_stays_until_it_has_been_seen(browser_of, ani, ben):
    game, reader = start_game(ani, ben), browser_of(ani)
    for _ in range(2):
        browser_of(ben).send(game, "react", phrase="nice")
    assert current(game).revision == game.revision + 1
    play_turn(play_turn(play_turn(game)))
    assert "Ben: “Nice one!”" in news_for(reader, game).text
    heard = BeautifulSoup(reader.see(game), "html.parser").select_one("[name=heard]")["value"]
    browser_of(ben).send(game, "react", phrase="hello", version=0)
    reader.send(game, "seen", heard=heard)
    assert [said.kind for said in Reaction.objects.filter(unheard_by__user=ani)] == ["hello"]
    assert "Nice one!" not in news_for(reader, game).text


def test_a_steal_offers_each_side_one_reaction_until_it_is_used(browser_of, ani, ben, cleo):
    game = arrange(start_game(ani, ben, cleo), EMPTY, ". 2 . . . . . . . .", EMPTY, hand="T")
    make_move(game, "steal 1 2")
    thief, victim, other = map(browser_of, (ani, ben, cleo))
    assert offer_to(thief, game) == {"about": "1", "phrase": "ha_ha"}
    assert offer_to(other, game) == {}
    make_move(game, "place 2")
    assert offer_to(victim, game) == {"about": "1", "phrase": "oh_no"}
    victim.send(game, "react", **offer_to(victim, game))
    assert Reaction.objects.get().version == 1
    assert offer_to(victim, game) == {}


def test_a_steal_is_old_news_once_its_round_is_over(browser_of, ani, ben):
    game = arrange(start_game(ani, ben), "1 . 3 4 5 6 7 8 9 10", ". 2 . . . . . . . .", hand="T")
    make_move(game, "steal 1 2")
    make_move(game, "place 2")
    assert offer_to(browser_of(ben), game) == {}


def test_the_result_offers_one_if_there_is_somebody_to_hear_it(browser_of, ani, ben):
    def offer_after(game):
        make_move(arrange(game, "1 2 3 4 5 6 7 8 9 .", EMPTY, hand="10"))
        return offer_to(browser_of(ani), game).get("phrase")

    quick = Rules(rounds_to_win=1)
    assert offer_after(start_game(ani, ben, rules=quick)) == "good_game"
    assert offer_after(start_game(ani, bots=["easy"], rules=quick)) is None
    assert offer_after(start_game(ani, companions=["Kid"], rules=quick)) is None


def test_reactions_are_few_and_from_the_list(browser_of, ani, ben, time_machine):
    game, client = start_game(ani, ben), browser_of(ani)
    assert client.send(game, "react", phrase="my own words").status_code == 422
    phrases = ["hello", "nice", "oh_no", "close", "sorry", "good_game"]
    assert [client.send(game, "react", phrase=phrase).status_code for phrase in phrases] == [200] * 5 + [429]
    time_machine.move_to(timezone.now() + timedelta(seconds=61))
    assert client.send(game, "react", phrase="good_game").status_code == 200
