"""Whoever has become two players, and can show that she is both, is one player again."""

from datetime import timedelta

import pytest
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.urls import reverse

from accounts.guests import create_guest
from accounts.models import User
from accounts.sign_in_links import one_time_link, personal_link
from games.actions import lobby, reminders
from games.actions.moderation.players import let_back_in
from games.models import Handover
from games.notices.links import confirmation_link
from games.queries.invitations import friends_of
from games.queries.passes import seat_pass
from tests.accounts.steps import sign_in, sign_up, who
from tests.lobby.asking import ask, let_in, sees
from tests.lobby.steps import browser, button, invite_url, tap, waiting_table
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


def both_are_me(phone, answer="Both are me"):
    return tap(phone, button(phone.get("/games/", follow=True), answer))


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
    assert User.objects.filter(name="Mia").count() == 2
    assert "undone" not in both_are_me(phone).text

    assert [sees(phone, table) for table in (shared, private, since)] == [True] * 3
    assert list(User.objects.filter(name="Mia")) == [who(phone)]
    assert who(phone) == mia or proof == "sign-up"
    assert (who(phone).mail_to, Handover.objects.count()) == (ADDRESS, 0)
    assert [friend.id for friend in friends_of(ani)] == [who(phone).pk]


def test_the_address_given_on_the_new_phone_is_kept(ani):
    mia = create_guest("Mia")
    phone = let_in(start_game(mia, ani), ani)
    reminders.confirm_address(user=who(phone), address=ADDRESS)
    phone.post(personal_link(mia))
    both_are_me(phone)
    assert (who(phone), who(phone).mail_to) == (mia, ADDRESS)


def test_her_address_confirmed_in_the_mail_apps_browser_says_how_to_go_on(mia, ani):
    phone, mail_app = let_in(start_game(mia, ani), ani), browser()
    assert "keep all your games" in mail_app.post(confirmation_link(who(phone), ADDRESS)).text
    assert who(mail_app) is None
    phone.post(sign_in(phone, ADDRESS).url, {"player": who(phone).pk})
    both_are_me(phone)
    assert list(User.objects.filter(mail_to=ADDRESS)) == [who(phone)] == [mia]


@pytest.mark.parametrize("name", ["Mia", "Միա"])
@pytest.mark.parametrize("prove", [sign_in, sign_up])
def test_a_guest_who_joined_a_table_on_a_new_phone_and_then_uses_her_address_has_all_her_games(
    mia, ani, prove, name
):
    old, new, phone, laptop = start_game(mia, ani), waiting_table(ani), browser(), browser(mia)
    phone.post(invite_url(new), {"name": name})
    page = phone.get(prove(phone, ADDRESS).url)
    if choice := button(page, "Continue as Mia"):
        tap(phone, choice)
    both_are_me(phone)
    assert {seat.game_id for seat in who(phone).seats.all()} == {old.id, new.id}
    assert (User.objects.count(), who(laptop)) == (2, mia if prove is sign_in else None)


def test_her_old_turn_mail_still_opens_the_seat(ani):
    first, second = create_guest("Mia"), create_guest("Mia")
    reminders.confirm_address(user=second, address=ADDRESS)
    table, phone = start_game(second, ani), browser(first)
    link = reverse("seat_link", args=[seat_pass(second.seats.get())])
    sign_in(phone, ADDRESS)
    both_are_me(phone)
    assert (who(phone), browser().get(link).url) == (first, table.get_absolute_url())


def test_a_member_who_opens_her_guests_link_is_asked_and_stays_a_member(mia, ani, ben):
    table, laptop = start_game(mia, ben), browser(ani)
    laptop.post(personal_link(mia))
    both_are_me(laptop)
    assert (who(laptop), sees(laptop, table)) == (ani, True)
    assert laptop.get(reverse("api_tokens")).url.startswith(reverse("account_reauthenticate"))


def test_a_member_who_was_signed_out_cannot_be_joined_an_hour_later(clock, mia, ani, ben):
    start_game(mia, ben)
    laptop = browser(ani)
    question = laptop.post(personal_link(mia)).url
    clock.shift(timedelta(hours=1))
    laptop.post(question, {"answer": "yes"})
    assert (who(laptop), ani.seats.count()) == (mia, 0)


def test_a_sign_in_that_lacks_its_second_step_and_a_seat_pass_are_no_proof(mia, ani, ben):
    start_game(mia, ben)
    TOTP.activate(ani, generate_totp_secret())
    hers, anis = browser(mia), browser(ani)
    sign_in(hers, ani.email)
    anis.get(reverse("seat_link", args=[seat_pass(mia.seats.get())]))
    for client in (hers, anis):
        client.post(reverse("both_are_me"), {"answer": "yes"})
    assert (who(hers), mia.seats.count()) == (mia, 1)


def test_two_who_have_played_each_other_are_warned(mia):
    mum = create_guest("Mum")
    start_game(mia, mum)
    page = browser(mum).post(personal_link(mia), follow=True)
    assert "These two have played each other" in page.text
    assert button(page, "someone else")["class"] == ["primary"]


def test_two_who_only_wait_at_one_table_have_not_played_each_other(mia):
    mum = create_guest("Mum")
    lobby.join(invite=waiting_table(mia, seats=3).invite, user=mum)
    page = browser(mum).post(personal_link(mia), follow=True)
    assert ("played each other" in page.text, "you keep only one" in page.text) == (False, True)


def test_somebody_else_was_let_in_as_her_on_this_very_device(mia, ani):
    table = start_game(mia, ani)
    tablet = let_in(table, ani)
    tablet.post(personal_link(mia))
    assert "we have undone that" in both_are_me(tablet, "someone else").text
    assert mia.seats.get().game_id == table.id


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
    both_are_me(phone, "someone else")
    assert (who(phone), sees(phone, table)) == (gus, False)
