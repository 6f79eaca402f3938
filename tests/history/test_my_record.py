from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.engine.rules import Rules
from games.models import Game, Seat
from games.queries.standing import Rival, rival_rows, standing_of
from games.views.history.chart import BOTTOM, LEFT, RIGHT, TOP, chart_of
from tests.support.games import play_to_end, start_game

pytestmark = pytest.mark.django_db


def ended(*seats, winner, ended_by="win"):
    """A finished game. A seat is a user, or the fields of one."""
    at = timezone.now() + timedelta(minutes=Game.objects.count())
    ending = {"status": "finished", "ended_by": ended_by, "winner": winner, "finished_at": at}
    game = Game.objects.create(seat_count=len(seats), rules={}, started_at=at, **ending)
    for index, seat in enumerate(seats):
        fields = {"user": seat, "name": seat.name} if isinstance(seat, User) else seat
        Seat.objects.create(game=game, index=index, **fields)


def rivals(user):
    return [Rival.of(row) for row in rival_rows(user)]


def test_a_played_game_counts_and_a_running_one_does_not(ani, ben):
    game = play_to_end(start_game(ani, ben, rules=Rules(rounds_to_win=1)))
    start_game(ani, ben)
    winner, loser = (standing_of(user) for user in ([ani, ben] if game.winner == 0 else [ben, ani]))
    assert (len(winner.outcomes), winner.wins, len(loser.outcomes), loser.wins) == (1, 1, 1, 0)
    assert winner.longest_chain > 0


def test_streaks_chains_and_steals(ani, ben):
    for winner, chain in [(0, 2), (0, 7), (0, 3), (1, 1), (0, 4), (0, 2)]:
        ended({"user": ani, "longest_chain": chain, "steals": 2}, ben, winner=winner)
    mine = standing_of(ani)
    assert (mine.wins, mine.streak, mine.best_streak, mine.longest_chain, mine.steals) == (5, 2, 3, 7, 12)
    assert (standing_of(ben).streak, standing_of(ben).best_streak) == (0, 1)


def test_whoever_resigned_never_wins_even_if_their_seat_did(ani, ben, cleo):
    ended({"user": ani, "resigned": True}, ben, cleo, winner=0)
    assert (len(standing_of(ani).outcomes), standing_of(ani).wins) == (1, 0)
    assert rivals(ani) == [Rival("Ben", 1, 0, 0), Rival("Cleo", 1, 0, 0)]
    assert rivals(ben)[0] == Rival("Ani", 1, 0, 0)


def test_an_abandoned_game_counts_only_for_whoever_resigned(ani, ben):
    ended({"user": ani, "resigned": True}, ben, winner=None, ended_by="abandoned")
    assert (len(standing_of(ani).outcomes), len(standing_of(ben).outcomes)) == (1, 0)


def test_the_score_against_people_companions_bots_and_the_deleted(ani, ben):
    namesake = User.objects.create(name="Ben", is_guest=True)
    ended(ani, ben, winner=0)
    ended(ben, ani, {"bot": "easy", "name": "One"}, {"bot": "easy", "name": "Two"}, winner=3)
    ended(ben, ani, {"user": ani, "is_companion": True, "name": "Mia"}, winner=2)
    ended(ben, ani, winner=0)
    ended(ani, namesake, {"name": ""}, winner=1)
    ended(ben, namesake, winner=0)
    assert standing_of(ani).wins == 1
    assert rivals(ani) == [
        Rival("Ben", games=4, my_wins=1, their_wins=1),
        Rival("Former player", games=1, my_wins=0, their_wins=0),
        Rival("Ben", games=1, my_wins=0, their_wins=1),
        Rival("Mia", games=1, my_wins=0, their_wins=1),
        Rival("Easy bot", games=1, my_wins=0, their_wins=1),
    ]


def test_the_chart_adds_up_wins_beside_luck(ani, ben):
    for winner in (0, 1, 1, 0):
        ended(ani, ben, winner=winner)
    chart = chart_of(standing_of(ani).outcomes)
    assert (chart.games, chart.wins, chart.lucky_wins) == (4, 2, 2)
    assert chart.wins_line.startswith(f"{LEFT},{BOTTOM} ")
    assert [y for _, y in chart.win_dots] == [(TOP + BOTTOM) / 2, TOP]
    assert chart.luck_line.endswith(f" {RIGHT},{TOP}")


def test_the_page_is_for_its_own_player(client, ani, ben, cleo):
    ended(ani, ben, winner=0)
    assert client.get(reverse("my_record")).url.startswith(reverse("account_login"))
    client.force_login(cleo)
    assert "Nothing here yet" in client.get(reverse("my_record")).text


def test_names_stay_text(client, ani):
    name = '<b>Zoë</b> & "Աննա" %(x)s'
    ended(ani, User.objects.create(name=name), winner=0)
    client.force_login(ani)
    page = BeautifulSoup(client.get(reverse("my_record")).content, "html.parser")
    assert [shown.text for shown in page.select("main bdi")] == [name, name]


def test_rivals_are_paged_and_cost_no_more_queries(client, ani, ben):
    def load(**query):
        with CaptureQueriesContext(connection) as queries:
            page = BeautifulSoup(client.get(reverse("my_record"), query).content, "html.parser")
        return len(page.select(".rivals tbody tr")), len(queries)

    client.force_login(ani)
    ended(ani, ben, winner=0)
    load()  # The first visit also renews the session.
    _, queries = load()
    for number in range(24):
        ended(ani, User.objects.create(name=f"Player {number}"), winner=1)
    assert (load(), load(page=2)) == ((20, queries), (5, queries))
    assert queries <= 7
