"""A form sent twice acts once, with real threads and connections."""

from functools import partial

import pytest

from accounts.models import User
from games.models import Club, Game
from tests.lobby.steps import CHOICES, browser, copies_of_a_form, invite_url, names_at, press, waiting_table
from tests.support.games import WON, start_game
from tests.support.threads import at_once

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize(("page", "action"), [("/new/", "/new/"), ("/", "/play/")])
def test_a_strangers_double_tap_makes_one_guest_and_one_game(page, action):
    answers = at_once(*copies_of_a_form(3, page, action, CHOICES | {"name": "Ani"}))
    assert {answer.url for answer in answers} == {f"/games/{Game.objects.get().id}/"}
    assert {answer.client.session["_auth_user_id"] for answer in answers} == {str(User.objects.get().pk)}


def test_a_second_tap_after_the_first_answer_is_the_same_table():
    (send,) = copies_of_a_form(1, "/new/", "/new/", CHOICES | {"name": "Ani"})
    assert send().url == send().url == f"/games/{Game.objects.get().id}/"


def test_a_form_opened_again_makes_another_table(ani):
    for _ in range(2):
        copies_of_a_form(1, "/new/", "/new/", CHOICES, ani)[0]()
    assert Game.objects.count() == 2


@pytest.mark.parametrize("seats", [2, 4])
def test_a_strangers_double_tap_takes_one_seat(ani, seats):
    table = waiting_table(ani, seats)
    *together, late = copies_of_a_form(4, invite_url(table), invite_url(table), {"name": "Ben"})
    assert {answer.url for answer in [*at_once(*together), late()]} == {table.get_absolute_url()}
    assert names_at(table) == ["Ben", "Ani"]


def test_two_people_and_one_seat(ani, ben, cleo):
    url = invite_url(waiting_table(ani))
    answers = at_once(partial(browser(ben).post, url), partial(browser(cleo).post, url))
    assert sorted(answer.status_code for answer in answers) == [302, 409]


def test_everyone_asking_twice_at_once_gives_one_rematch(ani, ben):
    old = start_game(ani, ben)
    Game.objects.update(**WON)
    answers = at_once(*(partial(press, browser(user), "rematch", old) for user in (ani, ben, ani, ben)))
    new = Game.objects.exclude(pk=old.id).get()
    assert {answer.url for answer in answers} == {f"/games/{new.id}/"}
    assert (names_at(new), new.status) == (["Ben", "Ani"], "playing")


def test_a_list_sent_twice_makes_one_club(ani):
    preview = CHOICES | {"step": "make", "player": list("ABCD"), "keep": [0, 1, 2, 3]}
    at_once(*copies_of_a_form(3, "/clubs/new/", "/clubs/new/", preview, ani))
    assert (Club.objects.count(), Game.objects.count(), User.objects.count()) == (1, 0, 5)
