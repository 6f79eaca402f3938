"""The sentences that a screen reader gets in place of the cards."""

import pytest
from bs4 import BeautifulSoup
from django.utils import translation

from games.story.position import changes_text, needs_text
from games.views.pictures import layout_from
from tests.support.games import arrange, make_move, play_to_end, start_game


def said(html, selector=".needs"):
    return [each.text.strip() for each in BeautifulSoup(html, "html.parser").select(selector)]


@pytest.mark.parametrize(
    ("layout", "name", "text"),
    [
        (". 2 3 . 5 6 .", None, "You need 1, 4 and 7."),
        ("1 . 3", "Maya", "Maya needs 2."),
        (". W .", "%(x)s", "%(x)s needs 1 and 3. A Wild is in slot 2."),
        ("W T W", None, "You need 2. Wilds are in slots 1 and 3. A Trashed is in slot 2."),
        ("T T", None, "You need 1 and 2. Trashed cards are in slots 1 and 2."),
        ("1 W", "Maya", "Maya: Every slot is filled. A Wild is in slot 2."),
    ],
)
def test_a_layout_in_words(layout, name, text):
    assert needs_text(layout_from(layout), name) == text


@pytest.mark.parametrize(("language", "word"), [("hy", "և"), ("ru", "и"), ("es", "y"), ("de", "und")])
def test_numbers_are_joined_in_the_readers_language(language, word):
    assert "1, 4 and 7" in changes_text([1, 4, 7])
    with translation.override(language):
        assert f"1, 4 {word} 7" in changes_text([1, 4, 7])


def test_only_the_one_player_at_a_device_is_called_you(browser_of, ani, ben):
    game = arrange(start_game(ani, ben, companions=["Kid"]), "1 . 3", ". 2 3", "1 2 .", hand="2")
    names = [seat.name for seat in game.seats]
    assert names == ["Ani", "Ben", "Kid"]
    page = browser_of(ani).see(game)
    assert said(page) == ["Ben needs 1.", "Kid needs 3.", "You need 2."]
    assert said(page, "#piles-said")[0].startswith("In hand: 2.")
    assert said(browser_of(ben).see(game)) == ["Kid needs 3.", "Ani needs 2.", "Ben needs 1."]


def test_the_dots_are_said_in_words(browser_of, ani, ben):
    game = arrange(start_game(ani, ben), ". . . .", ". . . .", hand="2")
    make_move(game, "place 2")
    assert said(browser_of(ben).see(game), ".changes") == ["Slot 2 has changed.", ""]
    assert said(browser_of(ani).see(game), ".changes") == ["", ""]


def test_looking_back_tells_the_layouts_and_what_a_peek_shows(browser_of, ani, ben):
    game = play_to_end(start_game(ani, ben))
    everything = "1, 2, 3, 4, 5, 6, 7, 8, 9 and 10."
    plain, peeking = (browser_of(ani).see(game, f"replay/?move=0{more}") for more in ("", "&peek"))
    assert said(plain, ".player > p") == [f"You need {everything}", f"Ben needs {everything}"]
    assert [text.count("Slot ") for text in said(peeking, ".player > p")] == [10, 10]
