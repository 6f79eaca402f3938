"""A returning player turns their cards over, and nothing spoils them before that."""

from itertools import accumulate

import pytest
from bs4 import BeautifulSoup

from accounts.guests import create_guest
from games.actions import play, reactions, rematch, turning
from games.engine import play as engine
from games.engine.moves import parse_move
from games.engine.rules import Rules
from games.engine.view import View
from games.models import Game, Seat
from games.queries.access import Visitor
from games.queries.positions import first_deal, view_at
from games.queries.standing import standing_of, streak_of
from games.views.table import stretch as stretches
from tests.support.games import current, make_move, play_to_end, start_game
from tests.support.post import heads
from tests.support.smtp import text_of
from tests.table.conftest import stretch_in

QUICK = Rules(rounds_to_win=1, wilds=2, trashed=0)
LAST_CARDS = "Your last cards are ready"
BENS_CHOICE_COMES_LATE = 0  # Seeds.
OVER_AT_THE_DEAL = 11


@pytest.fixture
def game(ani, ben):
    return start_game(ani, ben, play_ahead=True, seed=BENS_CHOICE_COMES_LATE)


@pytest.fixture
def over(ani, ben):
    game = start_game(ani, ben, play_ahead=True, rules=QUICK, seed=OVER_AT_THE_DEAL)
    assert game.ended_by == "win"
    return game


def amber_form(html):
    """What a tap on the amber button sends."""
    table = BeautifulSoup(html, "html.parser").select_one("#table")
    return {field["name"]: field["value"] for field in table.select("input, #go[name]")}


def turn_all(player, game):
    """Tap through the cards, and return the forms that were sent."""
    sent, form = [], amber_form(player.see(game))
    while "turning" in form:
        sent.append(form)
        form = amber_form(player.send(game, "play", **form).text)
    return sent


def text_in(html):
    return BeautifulSoup(html, "html.parser").select_one("#table").text.split()


def replay_of(row):
    moves = [parse_move(move.move) for move in row.moves.order_by("number")]
    return accumulate(moves, lambda state, move: engine.play(state, move)[0], initial=first_deal(row))


def turned_to(game, user):
    return Seat.objects.get(game=game.id, user=user).turned_to


def test_the_taps_are_the_seats_own_moves_and_lead_to_the_real_choice(browser_of, game, ben):
    player = browser_of(ben)
    taps = [(int(form["version"]) + 1, form["do"]) for form in turn_all(player, game)]
    own = Game.objects.get(pk=game.id).moves.filter(seat=1).order_by("number")
    assert len(taps) > 5
    assert taps == list(own.values_list("number", "move"))
    assert amber_form(player.see(game))["version"] == str(game.version)
    assert (current(game).version, current(game).deadline) == (game.version, game.deadline)


@pytest.mark.parametrize("skips", [False, True])
def test_a_guest_whose_first_turns_were_played_ahead_is_offered_reminders(browser_of, ben, skips):
    guest = create_guest("Gus")
    game = start_game(guest, ben, play_ahead=True, seed=BENS_CHOICE_COMES_LATE)
    player = browser_of(guest)
    if skips:
        turning.skip_to_present(game_id=game.id, visitor=Visitor(guest.pk))
    else:
        turn_all(player, game)
    assert "Tell me when it’s my turn" in player.see(game)


@pytest.mark.parametrize("whose", [0, 1])
def test_a_turning_table_says_one_thing(browser_of, game, ani, ben, whose):
    table = BeautifulSoup(browser_of([ani, ben][whose]).see(game), "html.parser").select_one("#table").text
    assert "These turns were already played." in table
    assert not any(other in table for other in ("Your turn", "to play", "Waiting"))


def test_the_stretch_holds_the_tables_that_the_taps_would_fetch(browser_of, over, ani):
    player = browser_of(ani)
    stretch, states = player.stretch(over), list(replay_of(Game.objects.get()))
    assert len(stretch["frames"]) > 5
    for frame, form in zip(stretch["frames"], turn_all(player, over)[1:], strict=True):
        assert (frame["version"], frame["move"]) == (int(form["version"]), form["do"])
        layouts = states[frame["version"]].layouts
        assert frame["position"]["layouts"] == [[slot.shown or "" for slot in cards] for cards in layouts]
    assert text_in(stretch["present"]) == text_in(player.see(over))


def test_a_very_long_stretch_comes_in_parts(browser_of, game, ben, monkeypatch):
    monkeypatch.setattr(stretches, "LONGEST", 4)
    player = browser_of(ben)
    part = player.stretch(game)
    assert part["present"] is None
    assert 0 < len(part["frames"]) < 4
    turn_all(player, game)
    assert not current(game).seats[1].has_cards_to_turn


def test_any_earlier_table_is_the_one_that_the_whole_game_leads_to(ani):
    game = play_to_end(start_game(ani, bots=["easy"] * 3, rules=Rules(rotate=True, stops=12), seed=1))
    row = Game.objects.get(pk=game.id)
    assert row.moves.filter(events__icontains="refilled").exists()
    for version, state in list(enumerate(replay_of(row)))[::7]:
        assert view_at(game.id, version) == View.of(state)


def test_no_such_tap_plays_a_move_or_goes_back(browser_of, game, ben):
    player = browser_of(ben)
    sent = turn_all(player, game)
    choice = amber_form(player.see(game))
    for form in (sent[0], sent[-1], choice | {"turning": 1, "do": str(game.view.legal[0])}):
        player.send(game, "play", **form)
    assert current(game).version == turned_to(game, ben) == game.version


def test_each_player_goes_on_from_their_own_place(browser_of, game, ani, ben):
    player = browser_of(ani)
    second = amber_form(player.send(game, "play", **amber_form(player.see(game))).text)
    make_move(game)
    assert amber_form(browser_of(ani).see(game)) == second
    assert turned_to(game, ben) > turned_to(game, ani) > 0


def test_one_tap_skips_to_the_present_and_a_recap_of_what_was_skipped(browser_of, game, ben):
    player = browser_of(ben)
    first_turn = Game.objects.get().moves.filter(seat=1, turn=2).last().number
    player.send(game, "seen", version=first_turn)
    skipped = player.send(game, "play", **amber_form(player.see(game)) | {"do": "skip"}).text
    assert turned_to(game, ben) == game.version
    assert amber_form(skipped).keys() == {"version"}
    news = BeautifulSoup(skipped, "html.parser").select_one(".news").text
    assert "You placed" in news
    assert "Last time" not in news


def test_only_reaching_the_choice_counts_as_seeing_the_turn(post, browser_of, game, ben):
    def is_owed():
        return Game.objects.get(pk=game.id).notices.waiting().filter(kind="turn").exists()

    player = browser_of(ben)
    player.send(game, "play", **amber_form(player.see(game)))
    player.send(game, "seen", turn=game.view.turn, version=game.version - 1)
    assert is_owed()
    player.send(game, "seen", turn=game.view.turn, version=game.version)
    assert not is_owed()


def test_no_mail_interrupts_a_player_who_is_turning_cards(post, browser_of, game, ben):
    def to_ben(**wait):
        return [head for head in heads(post.after(**wait)) if head.startswith("ben")]

    player = browser_of(ben)
    for _card in range(3):
        assert to_ben(minutes=1) == []
        player.send(game, "play", **amber_form(player.see(game)))
    assert to_ben(minutes=2) == ["ben: Your turn against Ani"]


def test_the_result_that_is_sent_ahead_counts_its_own_game(browser_of, over, ani, ben):
    winner = [ani, ben][over.winner]
    result = BeautifulSoup(stretch_in(browser_of(winner).see(over))["present"], "html.parser")
    assert [wins.text.split()[-1] for wins in result.select("#score dd > span")] == ["1", "0"]
    assert (streak_of(winner.pk), streak_of(winner.pk, turned=over.id)) == (0, 1)


def test_everyone_hears_of_the_start_and_of_no_card(post, ani, ben, cleo):
    game = start_game(ani, ben, cleo, play_ahead=True, seed=0)
    assert all(seat.has_cards_to_turn for seat in game.seats)
    mails = post.after(minutes=2)
    assert sorted(heads(mails)) == [  # Ben sat down last, and is at the table.
        "ani: Your game with Ben and Cleo has started",
        "cleo: Your turn against Ani and Ben",
    ]
    for text in map(text_of, mails):
        assert "The game has started." in text
        assert not any(spoiler in text for spoiler in ("placed", "Wild", "[ 1]", "[  ]"))


def test_a_game_that_ended_at_the_deal_is_announced_without_its_result(post, over):
    mails = post.after(minutes=2)
    assert [LAST_CARDS in head for head in heads(mails)] == [True, True]
    assert not any("won" in text_of(mail) for mail in mails)


def test_pages_and_scores_keep_the_ending_until_it_is_turned(browser_of, over, ani):
    player = browser_of(ani)
    tile = BeautifulSoup(player.get("/games/").text, "html.parser").select_one(".tile")
    assert LAST_CARDS in tile.text
    assert [wins.text for wins in tile.select(".wins")] == ["0", "0"]
    pages = player.sees_at_once(over), player.see(over, "replay/?move=999"), player.see(over, "fair-shuffle/")
    for text in (tile.text, *pages):
        assert " won" not in text.replace("round won", "").replace("0 rounds won", "")
    assert standing_of(ani).outcomes == ()
    assert player.get(f"/games/{over.id}/record.json").json()["result"]["winner"] == over.winner

    turn_all(player, over)
    assert "won the game!" in player.see(over)
    assert LAST_CARDS not in player.get("/games/").text
    assert len(standing_of(ani).outcomes) == 1
    assert "won the game!" in player.see(over, f"replay/?move={over.version}")


def test_a_player_who_was_away_at_the_end_still_turns_their_last_cards(browser_of, over, ani):
    Seat.objects.filter(user=ani).update(absent=True)
    player = browser_of(ani)
    page = player.see(over)
    assert amber_form(page)["do"] != "return"
    assert "/resign/" not in page
    turn_all(player, over)
    assert "won the game!" in player.see(over)


def test_a_resignation_that_ended_the_game_waits_for_the_last_cards(browser_of, game, ani, ben):
    play.resign(game_id=game.id, visitor=Visitor(ani.pk))
    player = browser_of(ben)
    assert "resigned" not in player.sees_at_once(game) + player.see(game, "rules/")
    turn_all(player, game)
    assert "You win by forfeit." in player.see(game)


def test_a_rematch_invitation_sends_them_to_their_last_cards(post, browser_of, over, ani, ben):
    post.after(minutes=2)
    turning.skip_to_present(game_id=over.id, visitor=Visitor(ben.pk))
    again = rematch.rematch(game_id=over.id, user=ben).table
    (mail,) = post.after(minutes=2)
    assert LAST_CARDS in text_of(mail)
    page = BeautifulSoup(browser_of(ani).get("/games/").text, "html.parser")
    assert page.select_one(f'form.note a[href="/games/{over.id}/"]').text == LAST_CARDS
    page = BeautifulSoup(browser_of(ani).get(f"/join/{again.invite}").text, "html.parser")
    assert page.select_one(f'.note a[href="/games/{over.id}/"]').text == "Turn them over"


def test_a_reaction_waits_for_its_moment(browser_of, game, ani, ben):
    reactions.react(game_id=game.id, visitor=Visitor(ani.pk), phrase="oh_no")
    player = browser_of(ben)
    assert "Ani: “Oh no!”" not in player.sees_at_once(game)
    assert not any("Oh no!" in str(frame["news"]) for frame in player.stretch(game)["frames"])
    turn_all(player, game)
    assert "Ani: “Oh no!”" in player.see(game)
