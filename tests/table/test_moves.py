import gzip
import re

import pytest
from bs4 import BeautifulSoup
from django.template import Context, Template
from django.utils import translation

from games.engine.state import State
from games.models import Game, Notice, Seat
from games.views.table.fragment import fragment
from tests.support.games import arrange, current, make_member, make_move, play_turn, seen_by, start_game
from tests.support.hidden import with_other_hidden_cards
from tests.support.reading import as_read
from tests.table.conftest import stretch_in

EMPTY = ". . . . . . . . . ."


def amber(html):
    return re.search(r'id="go" class="primary" name="do" value="(.*?)"><span>(.*?)<', html).groups()


@pytest.mark.parametrize(
    ("position", "button"),
    [
        ({}, ("draw", "Draw")),
        ({"discards": "4"}, ("take", "Take the 4")),
        ({"hand": "7"}, ("place 7", "Place the 7")),
        ({"hand": "T"}, ("steal 1 2", "Steal the 2")),
    ],
)
def test_the_amber_button_says_what_it_does(browser_of, ani, ben, position, button):
    game = arrange(start_game(ani, ben), EMPTY, ". 2 . . . . . . . .", **position)
    assert amber(browser_of(ani).see(game)) == button
    assert 'name="do"' not in browser_of(ben).see(game)


@pytest.mark.parametrize(
    ("hand", "prompt"), [("W", "Tap a card for your Wild"), ("T", "Tap a number to steal")]
)
def test_no_button_makes_a_choice(browser_of, ani, ben, hand, prompt):
    game = arrange(start_game(ani, ben), EMPTY, ". 2 3 . . . . . . .", hand=hand)
    client = browser_of(ani)
    controls = BeautifulSoup(client.see(game), "html.parser").select_one(".controls")
    assert (controls.button.text, controls.button["type"]) == (prompt, "button")
    assert {button["value"] for button in controls.select("[name=do]")} <= {"discard"}
    client.send(game, "play", do="skip")
    assert current(game).version == game.version


def test_a_move_answers_with_the_table_and_the_events_to_play(browser_of, ani):
    game = arrange(start_game(ani, bots=["easy"]), "1 . . . . . . . . .", EMPTY, draw_pile="1 S S")
    answer = browser_of(ani).send(game, "play", do="draw").text
    assert "<html" not in answer
    assert [step["n"] for step in stretch_in(answer)["steps"]][:3] == [1, 1, 2]
    assert stretch_in(answer)["steps"][1]["text"] == "Another 1. You have one, so it’s discarded."
    assert "Last time you already had a 1." in answer


@pytest.mark.parametrize("htmx", [True, False])
@pytest.mark.parametrize(
    ("mover", "fields", "status", "reason"),
    [
        (0, {"do": "draw", "version": 7}, 409, "The game has moved on."),
        (1, {"do": "skip"}, 403, "your turn yet."),
        (0, {"do": "place 3"}, 422, "allowed right now."),
        (0, {"do": "\x00"}, 422, "allowed right now."),
        (0, {"do": "draw", "version": "²"}, 422, "got muddled"),
        (0, {"do": "draw", "version": "9" * 5000}, 422, "got muddled"),
    ],
)
def test_a_refused_move_shows_the_table_and_why(browser_of, ani, ben, htmx, mover, fields, status, reason):
    game = start_game(ani, ben)
    answer = browser_of([ani, ben][mover]).send(game, "play", htmx=htmx, **fields)
    assert answer.status_code == (status if htmx else 200)
    assert 'id="table"' in answer.text
    assert reason in answer.text
    assert current(game).revision == game.revision


def test_nothing_at_the_table_depends_on_a_hidden_card(browser_of, ani, ben, time_machine):
    time_machine.move_to("2027-01-01", tick=False)
    game = play_turn(play_turn(start_game(ani, ben)))
    client, row = browser_of(ani), Game.objects.get(pk=game.id)

    def pages():
        shown = "".join(client.see(game, page) for page in ("", "replay/", "rules/"))
        return re.sub(r'csrfmiddlewaretoken" value="\w+', "", shown)

    before = pages()
    row.state = with_other_hidden_cards(State.from_json(row.state, row.house_rules)).to_json()
    row.save()
    assert pages() == before
    assert row.secret not in before


def test_a_name_stays_text(browser_of, ani):
    name = '</script><b>"Ա" & %(x)s'
    game = start_game(make_member(name, "zoe@example.com"), ani)
    play_turn(game)
    client = browser_of(ani)
    moves = client.get(f"/games/{game.id}/", headers={"HX-Request": "true", "Since": "0"}).text
    assert name in stretch_in(moves)["steps"][0]["text"]
    for html in (moves, *(client.see(game, page) for page in ("", "replay/", "rules/"))):
        assert "&lt;/script&gt;&lt;b&gt;&quot;Ա&quot; &amp; %(x)s" in html
        assert '<b>"Ա"' not in html


@pytest.mark.parametrize("language", ["en", "hy"])
def test_the_table_draws_its_cards_as_every_other_page_does(ani, ben, language):
    game = arrange(start_game(ani, ben), EMPTY, "1 W . T . . . . . 10")
    layout = Template("{% load cards %}{% layout cards %}")
    with translation.override(language):
        at_table = BeautifulSoup(fragment(seen_by(game, ani)), "html.parser")
        elsewhere = BeautifulSoup(layout.render(Context({"cards": game.view.layouts[1]})), "html.parser")
    assert len(elsewhere.select(".card")) == 10
    assert at_table.select(".seat-1 .card") == elsewhere.select(".card")


@pytest.mark.parametrize("language", ["en", "hy"])
def test_every_fragment_of_a_four_player_game_is_small(browser_of, settings, ani, language):
    game = start_game(ani, bots=["easy", "sharp", "sharp"], seed=1)
    client = browser_of(ani)
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = language
    assert f'<html lang="{language}">' in client.see(game)
    for _ in range(15):
        view = current(game).view
        do = str(view.legal[0]) if view.hand in ("W", "T") else "skip"
        assert len(gzip.compress(client.send(game, "play", do=do).content)) <= 3000


def test_drawing_the_fragment_costs_three_queries(ani, ben, django_assert_num_queries):
    visit = seen_by(play_turn(start_game(ani, ben, turn_seconds=60)), ben)
    with django_assert_num_queries(3):
        fragment(visit, since=0)


def test_the_lasting_choice_is_offered_after_skipping_and_can_be_taken_back(browser_of, ani, ben):
    game = arrange(start_game(ani, ben), EMPTY, EMPTY, draw_pile="S S W S")
    client = browser_of(ani)

    def press(html, selector):
        button = BeautifulSoup(html, "html.parser").select_one(f"{selector} [form=habit]")
        assert button.text == "Take me straight to my choices"
        client.post("/settings/straight-to-choices/", {button["name"]: button["value"]})

    press(client.send(game, "play", do="skip").text, ".signs")
    assert make_move(game).view.hand == "W"
    press(client.see(game), "#more")
    assert not any(seat.standing_order for seat in current(game).seats)


def test_the_menu_has_four_entries(browser_of, ani, ben):
    menu = BeautifulSoup(browser_of(ani).see(start_game(ani, ben)), "html.parser").select("#more div > *")
    assert len(menu) == 4


def test_a_warm_seat_is_taken_back_with_the_amber_button(browser_of, ani, ben):
    game = start_game(ani, ben)
    Seat.objects.filter(user=ben).update(absent=True)
    client = browser_of(ben)
    assert amber(client.see(game)) == ("return", "Take my seat back")
    assert "Waiting for Ani" in as_read(client.send(game, "play", do="return").text)
    assert not current(game).seats[1].absent


def test_only_the_turn_that_was_seen_loses_its_notice(browser_of, ani, ben):
    game = play_turn(start_game(ani, ben))
    waiting = Notice.objects.filter(seat__user=ben, turn=game.view.turn, state="waiting")
    client, owed = browser_of(ben), waiting.count()
    client.see(game)
    client.send(game, "seen", turn=game.view.turn - 1)
    assert waiting.count() == owed
    client.send(game, "seen", turn=game.view.turn)
    assert waiting.count() == owed - 1


def test_the_recap_marks_what_changed_and_leads_back_to_it(browser_of, ani, ben):
    left = play_turn(start_game(ani, ben, seed=3))
    game = play_turn(left)
    client = browser_of(ani)
    assert len(BeautifulSoup(client.see(game), "html.parser").select("#table .dot")) == 1
    assert "Ben placed a 5." in client.see(game)
    assert f"/replay/?move={left.version}&amp;play" in client.see(game)


def test_a_shared_device_is_handed_over_by_name(browser_of, ani):
    game = arrange(start_game(ani, companions=["Lily"]), EMPTY, EMPTY)
    following = game.seats[1].name
    page = browser_of(ani).see(make_move(game, "draw"))
    assert f"Over to you, {following}!" in page
    assert "seat seat-1 colour-1 near moving" in page
