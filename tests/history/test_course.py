"""The story that the result tells: the race, and only moments that really happened."""

import pytest
from bs4 import BeautifulSoup

from accounts.guests import create_guest
from accounts.models import User
from games.actions import play
from games.engine.replay import replay
from games.engine.rules import Rules
from games.models import By, Game, Move, Seat
from games.queries.access import Visitor
from games.queries.course import rounds_of
from games.queries.record import record_of
from games.story.moments import moments_of
from games.views.visitors import PASSES_COOKIE
from tests.support.games import WON, current, play_to_end, play_turn, start_game

QUICK = Rules(rounds_to_win=1)


def scripted(game, *turns, **ending):
    """Store turns such as "0: 1 2" (seat 0 fills two slots), "1: 7@0" (steals its 7) or "0 bot: 9 won"."""
    for turn, text in enumerate(turns, 1):
        who, _, steps = text.partition(": ")
        seat, by = int(who[0]), By.TIMEOUT if "bot" in who else By.PLAYER
        for step in steps.replace(" won", "!").split():
            card, _, victim = step.rstrip("!").partition("@")
            event = (
                {"kind": "stole", "victim": int(victim)} if victim else {"kind": "placed", "slot": int(card)}
            )
            events = [event | {"seat": seat, "card": card}]
            events += [{"kind": "won_round", "seat": seat}] * step.endswith("!")
            move = f"steal {victim} {card}" if victim else f"place {card}"
            row = {
                "turn": turn,
                "seat": seat,
                "by": by,
                "move": move,
                "events": events,
                "at": game.created_at,
            }
            Move.objects.create(game_id=game.id, number=Move.objects.count() + 1, **row)
    ending = WON | {"winner": seat} | ending
    Game.objects.filter(pk=game.id).update(version=Move.objects.count(), **ending)
    game = current(game)
    return {moment.kind: (moment.text, moment.move) for moment in moments_of(rounds_of(game), game)}


def result_for(client, user, game):
    client.force_login(user)
    return BeautifulSoup(client.get(f"/games/{game.id}/").text, "html.parser").select_one(".result")


@pytest.mark.parametrize("seed", range(3))
def test_the_race_and_the_chain_agree_with_the_record(ani, seed, django_assert_num_queries):
    game = play_to_end(start_game(ani, bots=["sharp", "easy"], seed=seed))
    with django_assert_num_queries(1):
        rounds = rounds_of(game)
        chain, *_others = moments_of(rounds, game)
    steps = list(replay(record_of(game.id)))
    assert [[each.winner for each in rounds].count(seat) for seat in range(3)] == [*game.view.rounds_won]
    for each in rounds:
        for seat, layout in enumerate(steps[each.plays[-1].number - 1].state.layouts):
            filled = sum(slot.shown not in (None, "T") for slot in layout) + (seat == each.winner)
            assert (each.filled(seat), each.slots(seat)) == (filled, len(layout))
    assert chain.figure == f"×{max(seat.longest_chain for seat in game.seats)}"


def test_a_game_with_every_moment(ani, ben):
    turns = "0: 1 2 3 4", "0: 5 6 7 8 9", "1: 7@0 7", "1: 1 2 3", "1: 4 5 6", "1: 8 9 10 won"
    assert scripted(start_game(ani, ben, rules=QUICK), *turns) == {
        "chain": ("Ani placed 5 cards in one turn.", 4),
        "theft": ("Ben stole the 7 from Ani. Ani had only 1 card to go.", 9),
        "comeback": ("Ben was 9 cards behind, and still won.", 9),
    }


@pytest.mark.parametrize(
    ("turns", "kinds"),
    [
        (["0: 1 2", "1: 1 2", "0: 3 won"], set()),
        (["0: 1 2 3 4", "1: 1@0", "1: 1 won"], {"chain"}),  # Ani was far from done, and not far ahead.
        (["0: 1 2 3 4 5 6 7 8 9", "1: 1@0", "0: 1 10 won"], {"chain"}),  # She won all the same.
        (["0 bot: 1 2 3 4", "1: 1 2 3 won"], set()),  # Ben's was not the longest.
        (["0 bot: 1 2 3", "1: 1 2 3 won"], {"chain"}),
        (["0: 1 2 3 4 5 6 7 8 9", "1 bot: 1@0 1", "1: 2 won"], {"chain"}),
    ],
)
def test_no_moment_is_made_up_or_taken_from_a_bot(ani, ben, turns, kinds):
    assert scripted(start_game(ani, ben, rules=QUICK), *turns).keys() == kinds


@pytest.mark.parametrize(
    ("winners", "ending", "told"),
    [
        ("00111", {}, ("Ben was 2 rounds behind, and still won.", 2)),
        ("01011", {}, None),
        ("0011", {"ended_by": "forfeit"}, None),
    ],
)
def test_a_comeback_in_rounds(ani, ben, winners, ending, told):
    turns = [f"{seat}: 1 won" for seat in winners]
    assert scripted(start_game(ani, ben), *turns, **ending).get("comeback") == told


def test_each_moment_leads_to_its_place_and_a_screen_reader_hears_the_race(client, ani, ben):
    game = play_to_end(start_game(ani, ben))
    result = result_for(client, ani, game)
    winner, link = result.select_one(".race li"), result.select_one(".moments a")
    won = [f"Round {number}" for number, each in enumerate(rounds_of(game), 1) if each.winner == game.winner]
    assert winner.select_one(".visually-hidden").text == ", ".join(["3 rounds won", *won])
    assert (len(winner.select(".laps i")), len(winner.select(".won-it"))) == (game.view.round, 3)
    assert link["href"].endswith("&play")
    turn = BeautifulSoup(client.get(link["href"]).text, "html.parser").select_one("#turns [aria-current]")
    assert f"×{turn.text.count('and found')}" == link.select_one(".gist").text


def test_a_game_that_stopped_at_the_deal_has_a_result_without_a_story(client, ani, ben):
    game = start_game(ani, ben)
    play.resign(game_id=game.id, visitor=Visitor(ben.pk))
    result = result_for(client, ani, game)
    assert [lane.select_one(".runner").text for lane in result.select("li")] == ["Ani", "Ben resigned"]
    assert not result.select(".moments, .won-it")


def test_share_is_for_the_players_of_a_table_without_pupils(client, ani, cleo):
    guest = create_guest("Mia")
    game = play_turn(start_game(ani, guest))
    play.resign(game_id=game.id, visitor=Visitor(guest.pk))
    assert result_for(client, ani, game).select_one("#share-result")["data-outcome"] == "Ani wins by forfeit."
    Game.objects.update(watch_key="watchers")
    client.cookies[PASSES_COOKIE] = "watchers"
    assert not result_for(client, cleo, game).select("#share-result")
    Seat.objects.update(resigned=False)
    User.objects.filter(pk=guest.pk).update(card_code="ABCD2345")
    guest.refresh_from_db()
    assert [result_for(client, user, game).select("#share-result") for user in (guest, ani)] == [[], []]
