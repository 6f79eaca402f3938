"""A guest who was let back in on somebody's word, and then proves who she is, is one player again."""

from datetime import timedelta

import pytest

from accounts.guests import create_guest
from accounts.models import User
from accounts.sign_in_links import one_time_link, personal_link
from games.actions import reminders
from games.actions.moderation.players import let_back_in
from games.models import Handover
from games.notices.links import confirmation_link
from games.queries.invitations import friends_of
from tests.accounts.steps import sign_in, sign_up, who
from tests.lobby.asking import ask, let_in, sees
from tests.lobby.steps import browser
from tests.support.games import start_game
from tests.support.staff import make_admin

ADDRESS = "mia@example.com"


@pytest.fixture
def mia(db):
    mia = create_guest("Mia")
    reminders.confirm_address(user=mia, address=ADDRESS)
    return mia


def open_link(phone, link):
    assert "signed out" not in phone.get(link).text
    phone.post(link)


def ask_the_admin(phone, mia):
    table = mia.seats.get().game
    let_back_in(operator=make_admin("Op"), user=mia, code=ask(table, client=phone).code)
    open_link(phone, phone.get(f"/games/{table.id}/").url)


PROOFS = {
    "personal link": lambda phone, mia: open_link(phone, personal_link(mia)),
    "mailed link": lambda phone, mia: open_link(phone, one_time_link(mia)),
    "code": lambda phone, mia: sign_in(phone, ADDRESS),
    "sign-up": lambda phone, mia: sign_up(phone, ADDRESS),
    "reminders": lambda phone, mia: phone.post(confirmation_link(who(phone), ADDRESS)),
    "admin": ask_the_admin,
}


@pytest.mark.parametrize("days", [0, 4])
@pytest.mark.parametrize("proof", PROOFS)
def test_proof_on_the_new_phone_brings_all_her_games_together(clock, mia, ani, ben, proof, days):
    shared, private = (start_game(mia, other, turn_seconds=None) for other in (ani, ben))
    phone = let_in(shared, ani)
    since = start_game(who(phone), create_guest("Gus"), turn_seconds=None)
    clock.shift(timedelta(days=days))

    PROOFS[proof](phone, mia)

    assert [sees(phone, table) for table in (shared, private, since)] == [True] * 3
    assert list(User.objects.filter(name="Mia")) == [who(phone)] == [mia]
    assert (who(phone).mail_to, Handover.objects.count()) == (ADDRESS, 0)
    assert [friend.id for friend in friends_of(ani)] == [mia.pk]


def test_the_address_given_on_the_new_phone_is_kept(ani):
    mia = create_guest("Mia")
    phone = let_in(start_game(mia, ani), ani)
    reminders.confirm_address(user=who(phone), address=ADDRESS)
    phone.post(personal_link(mia))
    assert (who(phone), who(phone).mail_to) == (mia, ADDRESS)


def test_her_address_confirmed_in_the_mail_apps_browser_does_not_make_two_of_her(mia, ani):
    phone = let_in(start_game(mia, ani), ani)
    link = confirmation_link(who(phone), ADDRESS)
    for step in (browser().get, browser().post):
        assert "Open this link where you play" in step(link).text
    assert list(User.objects.filter(mail_to=ADDRESS)) == [mia]
    phone.post(link)
    assert who(phone) == mia


def test_whoever_was_let_in_gets_no_other_game_by_sending_her_links(clock, mia, ani, ben):
    shared, private = (start_game(mia, other, turn_seconds=None) for other in (ani, ben))
    pretender = let_in(shared, ani)
    clock.shift(timedelta(days=4))
    browser(mia).post(confirmation_link(who(pretender), ADDRESS))
    browser(mia).post(personal_link(who(pretender)))
    assert not sees(pretender, private)
    assert mia.seats.get().game_id == private.id


def test_somebody_else_who_signs_in_on_the_new_phone_gets_none_of_her_games(mia, ani):
    table, gus = start_game(mia, ani), create_guest("Gus")
    phone = let_in(table, ani)
    assert "will be signed out" in phone.get(personal_link(gus)).text
    phone.post(personal_link(gus))
    assert (who(phone), sees(phone, table)) == (gus, False)
