"""A waiting turn is announced, once, while it is true, in the reader's time."""

import re
from datetime import UTC, datetime

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.actions import notices, play, turning
from games.engine.state import State
from games.models import Game, Notice
from games.notices.preview import preview
from games.queries.access import Visitor
from tests.support.games import arrange, current, make_member, make_move, play_turn, start_game
from tests.support.hidden import with_other_hidden_cards
from tests.support.post import heads, html_of, links_in
from tests.support.smtp import text_of

EMPTY = ". . . . . . . . . ."


def test_a_turn_is_announced_once_after_the_delay(post, ani, ben):
    start_game(ani, ben)
    assert post.after(seconds=119) == []
    assert sorted(heads(post.after(seconds=1))) == [
        "ani: Your turn against Ben",
        "ben: Your game with Ani has started",
    ]
    assert post.after(hours=1) == []


def test_the_mail_tells_what_happened_draws_the_cards_and_has_one_button(post, ani, ben):
    game = arrange(start_game(ani, ben), EMPTY, "1 W 3 . . . . . . .", hand="T")
    make_move(game, "steal 1 3")
    play_turn(game)
    (mail,) = post.after(minutes=2)

    text, page = text_of(mail), BeautifulSoup(html_of(mail), "html.parser")
    assert "Ani stole your 3!" in text
    assert "[ 1] [ W] [ T] [  ] [  ]" in text
    assert "Play by Tue 5 Jan, 12:00 (UTC), or we’ll play for you." in text
    assert "Ani stole your 3!" in page.text
    assert [cell.text for cell in page.select("td[height]")][:3] == ["1", "W", "T"]
    assert [link["href"] for link in page.select("a[href*='/link/seat/']")] == links_in(mail, "/link/seat/")
    assert len(links_in(mail, "/link/seat/")) == 1
    assert not page.select("img")
    assert mail["Auto-Submitted"] == "auto-generated"


def test_each_game_is_one_thread(post, ani, ben):
    game = start_game(ani, ben)
    first, reminder = post.after(minutes=2)[-1], post.after(hours=18)[-1]
    start_game(ani, ben)
    other = post.after(minutes=2)[-1]
    assert game.id in first["References"]
    assert first["References"] == reminder["References"] == reminder["In-Reply-To"] != other["References"]
    assert first["Message-ID"] != reminder["Message-ID"]


def test_a_move_drops_the_notice_and_the_reminder(post, ani, ben):
    play_turn(start_game(ani, ben))
    assert heads(post.after(minutes=2) + post.after(hours=18)) == [
        "ben: Your turn against Ani",
        "ben: Reminder: your game with Ani is waiting",
    ]


def test_a_turn_left_half_played_gets_only_the_reminder(post, ani):
    game = arrange(start_game(ani, bots=["easy"]), "1 W . . . . . . . .", EMPTY, hand="2")
    make_move(game, "place 2")
    assert post.after(minutes=2) == []
    (reminder,) = post.after(hours=18)
    assert "You are holding a Wild." in text_of(reminder)


def test_seeing_the_turn_drops_its_notice_but_not_its_reminder(post, ani, ben):
    game = play_turn(start_game(ani, ben))
    turning.saw_turn(game.id, Visitor(ben.pk), game.view.turn)
    assert post.after(minutes=2) == []
    assert heads(post.after(hours=18)) == ["ben: Reminder: your game with Ani is waiting"]


def test_neither_an_old_tab_nor_another_player_drops_it(post, ani, ben):
    game = play_turn(start_game(ani, ben))
    turning.saw_turn(game.id, Visitor(ben.pk), game.view.turn - 1)
    turning.saw_turn(game.id, Visitor(ani.pk), game.view.turn)
    assert heads(post.after(minutes=2)) == ["ben: Your turn against Ani"]


def test_only_game_over_follows_the_end(post, ani, ben):
    game = play_turn(start_game(ani, ben))
    play.resign(game_id=game.id, visitor=Visitor(ani.pk))
    (mail,) = post.after(minutes=2) + post.after(days=2)
    assert heads([mail]) == ["ben: Game over with Ani"]
    assert "You win by forfeit." in text_of(mail)


def test_a_ripe_turn_brings_the_others_along_and_none_comes_twice(post, ani):
    start_game(ani, bots=["easy"])
    post.after(seconds=100)
    start_game(ani, bots=["easy"])
    (mail,) = post.after(seconds=20)
    assert mail["Subject"] == "Your turn in 2 games"
    assert len(set(links_in(mail, "/link/seat/"))) == 2
    assert post.after(minutes=5) == []


def test_a_parents_mail_covers_a_companions_turn(post, client, ani):
    game = play_turn(start_game(ani, companions=["Mia"]))
    (mail,) = post.after(minutes=2)
    assert mail["To"] == ani.mail_to
    assert "Your turn, Mia!" in text_of(mail)
    assert client.get(links_in(mail, "/link/seat/")[0]).url == game.get_absolute_url()


def test_a_standing_order_that_stops_says_why(post, ani):
    game = arrange(start_game(ani, bots=["easy"]), EMPTY, EMPTY, hand="W")
    play.set_straight_to_choices(user=ani, on=True)
    assert current(game).view.hand == "W"
    assert "We played for you until you got a Wild." in text_of(post.after(minutes=2)[0])


def test_the_deadline_is_in_the_readers_zone_across_a_clock_change(post, clock):
    clock.move_to(datetime(2027, 3, 27, 12, tzinfo=UTC), tick=False)  # 13:00 in Berlin, on winter's last day.
    start_game(make_member("Ani", time_zone="Europe/Berlin"), bots=["easy"])
    (mail,) = post.after(minutes=2)
    assert "Sun 28 Mar, 14:00 (Berlin time)" in text_of(mail)
    assert "Sun 28 Mar, 14:00 (Berlin time)" in html_of(mail)


@pytest.mark.parametrize("name", ['<b>Zoë</b> & "Աննա"', "%(x)s {{ 1 }}"])
def test_a_name_stays_text(post, ani, name):
    start_game(ani, make_member(name, "other@example.com"))
    post.after(minutes=2)
    (mail,) = post.server.find(to="ani@")
    assert mail["Subject"] == f"Your turn against {name}"
    assert name in text_of(mail)
    assert name in BeautifulSoup(html_of(mail), "html.parser").text


@pytest.mark.parametrize("name", ["YOUR TURN", "=?utf-8?q?your_turn?="])
def test_only_a_turn_mails_subject_says_your_turn(post, ani, name):
    game = start_game(ani, make_member(name, "other@example.com"))
    post.after(minutes=2)
    notices.nudge(game_id=game.id, visitor=Visitor(game.seats[1].user_id))
    for hours in (0, 18, 6, 1):  # The nudge, the reminder, the timeout and the word of it.
        post.after(hours=hours)
    said = ["your turn" in mail["Subject"].lower() for mail in post.server.find(to="ani@")]
    assert said == [True, False, False, False]


def test_a_move_costs_the_outbox_no_query_within_a_turn_and_two_to_pass_it(db, ani, ben):
    game = arrange(start_game(ani, ben, turn_seconds=None), "1 W . . . . . . . .", EMPTY, hand="2")
    for move, cost in (("place 2", 0), ("discard", 2)):
        with CaptureQueriesContext(connection) as queries:
            make_move(game, move)
        assert sum("games_notice" in query["sql"] for query in queries) == cost


def test_a_preview_holds_no_link_that_opens_anything(db, ani, ben):
    start_game(ani, ben)
    text = preview(Notice.objects.get(kind="turn"))
    assert text.startswith("Your turn against Ben")
    assert "/link/" not in text


def test_mail_is_in_the_readers_language_whatever_the_workers(post):
    game = start_game(make_member("Ani", language="hy"), make_member("Ben", language="en"))
    arrange(game, "W T . . . . . . . .", EMPTY)
    post.after(minutes=2)
    (anis,), (bens,) = post.server.find(to="ani@"), post.server.find(to="ben@")
    assert '<html lang="hy">' in html_of(anis)
    assert "հնվ 5" in text_of(anis)
    assert re.search(r"\[ (?P<wild>[Ա-Ֆ])\] \[ (?!(?P=wild))[Ա-Ֆ]\]", text_of(anis))
    assert "[ W] [ T]" in text_of(bens)
    assert '<html lang="en">' in html_of(bens)


def test_mail_is_the_same_whatever_lies_face_down(post, ani, ben):
    game = play_turn(start_game(ani, ben))
    (first,) = post.after(minutes=2)
    state = State.from_json(Game.objects.get().state, game.rules)
    Game.objects.update(state=with_other_hidden_cards(state).to_json())
    Notice.objects.filter(state="sent").update(
        state="waiting", closed_at=None, leased_until=None, due_at=game.created_at
    )
    (second,) = post.collect()
    assert (text_of(first), html_of(first)) == (text_of(second), html_of(second))
