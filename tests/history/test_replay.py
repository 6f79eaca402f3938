from math import ceil

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from games.actions import lobby, people, play, turning
from games.engine.replay import replay
from games.engine.rules import Rules
from games.engine.state import State
from games.engine.view import View
from games.models import Game, Move, Seat
from games.queries.access import Visitor
from games.queries.moves import moves_between
from games.queries.record import record_of
from games.queries.replay import face_down_after, round_starts, view_after
from games.queries.turning import as_turned
from games.views.visitors import PASSES_COOKIE
from tests.support.games import make_member, play_to_end, play_turn, run_sweep, seen_by, start_game

QUICK = Rules(rounds_to_win=1)
ODD_NAME = '<b>Zoë</b> & "Աննա" %(x)s'


def get(client, game, **query):
    return client.get(reverse("replay", args=[game.id]), query)


def page_of(client, game, **query):
    response = get(client, game, **query)
    assert response.status_code == 200
    return BeautifulSoup(response.content, "html.parser")


def layouts_on(page):
    return [
        [card.get("data-card") for card in row.select(":scope > .card")] for row in page.select(".layout")
    ]


@pytest.fixture
def finished(client, ani, ben):
    client.force_login(ani)
    return play_to_end(start_game(ani, ben, rules=QUICK))


def test_boards_match_the_record_but_linger_on_each_won_round(ani, ben):
    game = play_to_end(start_game(ani, ben, rules=Rules(rounds_to_win=2)))
    steps, starts = list(replay(record_of(game.id))), round_starts(game)
    assert len(starts) == game.view.round > 1
    for move in moves_between(game.id, after=0, until=game.version):
        view, true = view_after(game.id, move), View.of(steps[move.number].state)
        if move.number + 1 in starts:
            assert (view.round, view.rounds_won) == (true.round - 1, true.rounds_won)
            assert all(card in (str(slot), "W") for slot, card in enumerate(view.layouts[move.seat], 1))
            assert [*map(len, face_down_after(game.id, move).layouts)] == [*map(len, view.layouts)]
        else:
            assert view == true


def test_the_sentences_are_paged_and_lose_no_move(client, ani):
    game = play_to_end(start_game(ani, bots=["easy", "easy"]))
    client.force_login(ani)
    pages = [page_of(client, game)]
    while later := pages[-1].select_one("#later"):
        pages.append(page_of(client, game, move=later["data-to"]))
    told = [page.select_one("#turns").text for page in pages]
    assert len(pages) == ceil(game.view.turn / 30) > 1
    assert "".join(told).count("and found") == Move.objects.filter(move__startswith="place").count()
    assert ["won the game" in text for text in told[-2:]] == [False, True]
    back = page_of(client, game, move=pages[1].select_one("#earlier")["data-to"])
    assert back.select_one("#turns").text == told[0]
    assert back.select_one("#turns [aria-current]") == back.select("#turns li a")[-1]


def test_it_says_who_ran_out_of_time_and_when(client, clock, ani, ben):
    game = start_game(ani, ben, turn_seconds=86400)
    clock.move_to(game.deadline)
    run_sweep()
    client.force_login(ben)
    turn = page_of(client, game).select_one("#turns li")
    assert (turn.bdi.text, turn.select_one(".badge").text) == ("Ani", "Time ran out")
    assert turn.time["datetime"] == Move.objects.latest("number").at.isoformat(timespec="seconds")
    assert "Ani’s bot" in turn.text


def test_the_last_move_shows_the_final_table(client, finished):
    page = page_of(client, finished, move=finished.version)
    assert layouts_on(page) == [list(layout) for layout in finished.view.layouts]


def test_face_down_cards_are_turned_over_only_when_asked(client, ani, ben):
    game = start_game(ani, ben, rules=QUICK)
    dealt = State.from_json(Game.objects.get(pk=game.id).state, QUICK)
    play_to_end(game)
    client.force_login(ani)
    assert not page_of(client, game).select(".layout [data-card]")
    turned = [card["data-card"] for card in page_of(client, game, peek="on").select(".peek [data-card]")]
    assert turned == [*(slot.card for layout in dealt.layouts for slot in layout), dealt.draw_pile[0]]


def test_a_running_game_opens_at_its_latest_move_and_hides_its_face_down_cards(client, ani, ben):
    game = start_game(ani, ben)
    client.force_login(ani)
    for _turn in range(3):
        game = play_turn(game)
        page = page_of(client, game, peek="on")
        assert page.select_one("[name=move]")["value"] == str(game.version)
        assert layouts_on(page) == [list(layout) for layout in game.view.layouts]
        assert not page.select(".peek, [name=peek]")
    assert "no-store" in get(client, game)["Cache-Control"]


def test_nothing_depends_on_what_is_unturned(client, ani, ben, time_machine):
    time_machine.move_to("2027-01-01", tick=False)
    game = start_game(ani, ben, play_ahead=True, rules=Rules(rounds_to_win=2))
    client.force_login(ani)
    for _card in range(5):
        version = as_turned(seen_by(game, ani)).table.version
        turning.turn_over(game_id=game.id, visitor=Visitor(ani.pk), version=version)
    turned = as_turned(seen_by(game, ani)).table.version

    def pages():
        asked = [{}, {"move": 1}, {"move": turned + 1, "peek": "on"}, {"move": 9999}]
        return [str(page_of(client, game, **query).main) for query in asked]

    before = pages()
    assert page_of(client, game).select_one("[name=move]")["max"] == str(turned) != str(game.version)
    assert play_to_end(game).view.round > 1
    Seat.objects.filter(user=ani).update(turned_to=turned)
    assert pages() == before


def test_a_game_whose_moves_do_not_replay_can_still_be_read(client, finished):
    Move.objects.filter(number=2).update(move="dance")
    page = page_of(client, finished, move=3, peek="on")
    assert "repairs this game" in page.select_one("#board").text
    assert "won the game!" in page.select_one("#turns").text


def test_a_cancelled_table_has_no_replay(client, ani):
    game = lobby.create_table(host=ani, setup=lobby.Setup(seat_count=2)).table
    lobby.cancel(game_id=game.id, visitor=Visitor(ani.pk))
    client.force_login(ani)
    assert "nothing to look back on" in get(client, game).text


def test_a_game_resigned_before_its_first_move_shows_the_deal_and_the_ending(client, ani, ben):
    game = start_game(ani, ben)
    play.resign(game_id=game.id, visitor=Visitor(ben.pk))
    client.force_login(ani)
    page = page_of(client, game)
    assert layouts_on(page) == [[None] * 10] * 2
    assert "You win by forfeit." in page.select_one("#told").text


def test_only_those_who_may_see_the_game_get_its_replay(client, finished, cleo):
    client.force_login(cleo)
    assert get(client, finished).status_code == 404
    client.logout()
    assert get(client, finished).status_code == 404
    Game.objects.filter(pk=finished.id).update(watch_key="watchers")
    client.cookies[PASSES_COOKIE] = "watchers"
    assert get(client, finished).status_code == 200


def test_a_mangled_link_opens_the_nearest_move(client, finished):
    for asked, move in {"3.": 3, "-4": 0, "x": 0, "": 0, "99999": finished.version}.items():
        assert page_of(client, finished, move=asked).select_one("[name=move]")["value"] == str(move)


def test_names_stay_text_and_a_deleted_one_is_replaced(client, ani):
    odd = make_member(ODD_NAME, "zoe@example.com")
    game = play_to_end(start_game(odd, ani, rules=QUICK))
    client.force_login(ani)
    page = page_of(client, game, move=1)
    assert page.select_one(".who h2").text == ODD_NAME
    assert ODD_NAME in page.select_one("#told").text
    people.delete_account(user=odd)
    assert page_of(client, game).select_one(".who h2").text == "Former player"
