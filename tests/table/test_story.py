"""What the table says has happened, and the reasons that it gives to play again."""

import pytest
from bs4 import BeautifulSoup

from games.actions.rematch import rematch
from games.engine.rules import Rules
from games.models import Game, Seat
from games.queries.positions import view_at
from tests.support.games import arrange, current, make_move, play_turn, start_game

EMPTY = ". . . . . . . . . ."
NEARLY = "1 2 3 4 5 6 7 8 9 ."
QUICK = Rules(rounds_to_win=1)


def text_of(html, selector):
    found = BeautifulSoup(html, "html.parser").select_one(selector)
    return found and " ".join(found.text.split())


def won_by(index, game):
    make_move(arrange(game, *[NEARLY] * game.seat_count, hand="10", to_move=index))
    return current(game)


def test_the_end_of_my_last_turn_is_not_told_as_the_end_of_this_one(browser_of, ani, ben):
    game = make_move(arrange(start_game(ani, ben), EMPTY, EMPTY, draw_pile="S S S"))
    assert text_of(browser_of(ani).see(game), "#recap") == "A Stop! Your turn is over."
    make_move(game)
    assert text_of(browser_of(ani).see(game), "#recap") == "Last time you hit a Stop. Ben hit a Stop."


def test_the_recap_of_four_seats_leaves_nobody_out(browser_of, ani, ben, cleo, dev):
    layouts = "1 2 3 4 . . . . . .", "(T) (T) (T) (T) . . . . . .", EMPTY, EMPTY
    game = arrange(start_game(ani, ben, cleo, dev), *layouts, hand="T", to_move=1, draw_pile="S S S")
    for number in range(1, 5):
        make_move(game, f"steal 0 {number}")
        make_move(game, f"place {number}")
    for _seat in range(2):
        make_move(game, "draw")
    told = text_of(browser_of(ani).see(game), "#recap")
    assert told.count("Ben stole your") == 4
    assert told.endswith("Cleo hit a Stop. Dev hit a Stop.")


def test_a_rivals_card_is_not_called_mine(browser_of, ani, ben):
    game = arrange(start_game(ani, ben), EMPTY, EMPTY, hand="W")
    labels = [text_of(browser_of(user).see(game), "[data-at=hand] + small") for user in (ani, ben)]
    assert labels == ["In hand", "Ani"]


@pytest.mark.parametrize(
    ("mine", "advice"),
    [(EMPTY, "You need the glowing ones."), (NEARLY, "You need none. Slow someone down!")],
)
def test_the_steal_panel_speaks_of_glowing_cards_only_if_there_are_some(browser_of, ani, ben, mine, advice):
    game = arrange(start_game(ani, ben), mine, "1 2 . . . . . . . .", hand="T")
    assert text_of(browser_of(ani).see(game), ".steal small") == advice


def test_the_scripts_deal_each_round_as_it_was_dealt(browser_of, ani, ben):
    game = start_game(ani, ben, rules=Rules(rounds_to_win=5), seed=2)
    while game.view.round < 3:
        game = play_turn(game)
    deals = [step for step in browser_of(ani).stretch(game, since=0)["steps"] if step["kind"] == "dealt"]
    assert len(deals) == 2
    for deal in deals:
        view = view_at(game.id, deal["n"])
        assert (deal["slots"], deal["draw"]) == ([len(cards) for cards in view.layouts], view.draw_count)


def test_the_result_keeps_the_recap_and_the_score_of_these_players_alone(browser_of, ani, ben, cleo):
    won_by(1, start_game(ani, ben, rules=QUICK))
    won_by(0, start_game(ani, cleo, rules=QUICK))
    won_by(0, start_game(ani, ben, cleo, rules=QUICK))
    won_by(1, start_game(ben, ani, rules=QUICK))
    game = won_by(0, start_game(ani, ben, rules=QUICK))

    mine, theirs = browser_of(ani).see(game), browser_of(ben).see(game)
    assert text_of(mine, "#score dd") == "Ani 2 Ben 1"
    assert text_of(mine, "#streak dd") == "4"
    assert text_of(theirs, "#score dd") == "Ben 1 Ani 2"
    assert text_of(theirs, "#streak") is None
    assert text_of(theirs, "#recap") == "Ani placed a 10."
    assert text_of(mine, "#sharper") is None


def test_the_winner_is_told_of_their_last_move_and_not_of_an_older_turn(browser_of, ani, ben):
    game = make_move(arrange(start_game(ani, ben, rules=QUICK), NEARLY, EMPTY, to_move=1, draw_pile="S S"))
    assert text_of(browser_of(ani).see(won_by(0, game)), "#recap") == "You placed the 10 and found a Stop."


def test_a_rematch_keeps_its_own_settings_while_one_of_another_kind_waits(ani, ben):
    slow, fast = (won_by(0, start_game(ani, ben, rules=QUICK, turn_seconds=pace)) for pace in (86400, None))
    rematch(game_id=slow.id, user=ben)
    assert rematch(game_id=fast.id, user=ani).table.turn_seconds is None


def test_a_win_against_easy_leads_to_one_game_against_sharp(browser_of, ani):
    game = won_by(0, start_game(ani, bots=["easy"], rules=QUICK))
    browser = browser_of(ani)
    assert text_of(browser.see(game), "#sharper") == "Too easy? Play a Sharp bot"
    rematch(game_id=game.id, user=ani)
    for _ in range(2):
        browser.send(game, "rematch", sharper="1")
    bots = Seat.objects.exclude(bot="").order_by("pk")
    assert [seat.bot for seat in bots] == ["easy", "easy", "sharp"]


def test_players_keep_their_colours_from_rematch_to_rematch(ani, ben, cleo):
    game = start_game(ani, ben, cleo, rules=QUICK)
    colours = {seat.name: seat.shown_colour for seat in game.seats}
    for first in ("Ben", "Cleo"):
        old = won_by(0, game)
        game = [rematch(game_id=old.id, user=user).table for user in (cleo, ani, ben)][-1]
        assert game.seats[0].name == first
        assert {seat.name: seat.shown_colour for seat in game.seats} == colours


def test_games_against_one_rival_can_be_told_apart(browser_of, ani, ben):
    start_game(ani, ben, rules=QUICK)
    Game.objects.update(created_at="2026-03-02T09:30Z", started_at="2026-03-02T09:40Z")
    start_game(ani, ben, rules=QUICK)
    page = BeautifulSoup(browser_of(ani).get("/games/").text, "html.parser")
    assert len({line.text for line in page.select(".tile .begun")}) == 2
