"""A guest who has lost her session gets back in, and nobody takes her over that way."""

import re
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.urls import reverse

from accounts.guests import create_guest
from accounts.models import User
from accounts.sessions import revoke_everything
from accounts.sign_in_links import one_time_link, personal_link
from games.actions import invitations, lobby, people, play, rematch
from games.actions.moderation.players import let_back_in
from games.errors import Forbidden, Refused, Stale
from games.models import Game, Notice, Seat, SeatRequest
from games.notices.links import button_link
from games.queries.access import Visitor
from games.queries.invitations import friends_of, invitations_for
from games.queries.passes import seat_pass
from games.queries.seat_requests import requests_for_host
from games.views.visitors import PASSES_COOKIE
from tests.lobby.asking import answer, ask, let_in, sees
from tests.lobby.steps import browser, button, invite_url, names_at, press, soup, tap, told, waiting_table
from tests.support.clubs import dealt_club
from tests.support.games import current, start_game
from tests.support.reading import as_read
from tests.support.staff import make_admin


@pytest.fixture
def mia(db):
    return create_guest("Mia")


def owner(table):
    return Seat.objects.get(game=table.id, name="Mia").user


def finish(table, loser):
    play.resign(game_id=table.id, visitor=Visitor(loser.pk))


def test_she_is_herself_again_at_the_tables_shared_with_the_approver_and_at_no_other(mia, ani, ben):
    User.objects.filter(pk=mia.pk).update(language="hy", mail_to="mia@example.com")
    table, bens, over, private = (start_game(mia, *others) for others in ([ani], [ani, ben], [ani], [ben]))
    finish(over, ani)
    asked_to = waiting_table(ani)
    invitations.invite_player(game_id=asked_to.id, sender=ani, user_id=mia.pk)

    phone, pretender = ask(table), ask(table)
    assert f"the number {phone.code}" in as_read(browser(ani).get("/games/").text)
    assert "asks for their seat back" in browser(ani).get(table.get_absolute_url()).text
    assert not sees(phone, table)
    answer(ani, phone)

    assert [sees(phone, game) for game in (table, bens, over, private)] == [True, True, True, False]
    assert not sees(pretender, table)
    her = get_user(phone)
    assert (her.name, her.mail_to) == ("Mia", "")
    assert '<html lang="hy">' in phone.get("/games/", headers={"Accept-Language": "en"}).text
    assert [invited.table.id for invited in invitations_for(her)] == [asked_to.id]
    press(phone, "play", table, version=0, do="draw")
    assert current(table).version == 1
    assert press(phone, "rematch", over).status_code == 302
    assert [[f.id for f in friends_of(other) if "Mia" in f.name] for other in (ani, ben)] == [[her.pk]] * 2


def test_an_address_looks_the_same_whether_or_not_there_is_a_game(mia, ani):
    def pages(game_id):
        client = browser()
        before = client.get(f"/games/{game_id}/")
        after = client.post(f"/games/{game_id}/my-seat/", {"name": "Eve"}, follow=True)
        varying = rf'{game_id}|value="\w{{64}}"|"code">\d+|name="clock".*'
        return [(page.status_code, re.sub(varying, "", page.text)) for page in (before, after)]

    assert pages(start_game(mia, ani).id) == pages("nosuchgame")


def card_of(approver):
    """The one request on their "My games": its words, and its buttons by theirs."""
    [card] = soup(browser(approver).get("/games/")).select("form[id^=seat-request]")
    return card.p.text, {button.text: button for button in card.select("button")}


def test_a_name_that_fits_no_seat_gives_one_card_on_which_the_host_picks(mia, ani):
    table = start_game(mia, create_guest("Gus"), ani)
    phone = ask(table, "Grandma")
    words, buttons = card_of(ani)
    assert (phone.code in words, list(buttons)) == (True, ["That’s Mia", "That’s Gus", "Nobody I know"])
    tap(browser(ani), buttons["That’s Gus"])
    assert (requests_for_host(ani.pk), sees(phone, table), get_user(phone).name) == ([], True, "Gus")


def test_a_guest_who_may_answer_for_the_host_sees_who_else_it_may_be(mia):
    gus, host = create_guest("Gus"), create_guest("Hasmik")
    table = start_game(mia, gus, host)
    phone = ask(table, "Grandma")
    assert set(card_of(gus)[1]) == {"That’s Mia", "That’s Hasmik", "Nobody I know"}
    assert "Now the host" in tap(browser(gus), card_of(gus)[1]["That’s Mia"]).text
    assert (sees(phone, table), requests_for_host(gus.pk)) == (False, [])
    tap(browser(host), card_of(host)[1]["That’s Mia"])
    assert (sees(phone, table), get_user(phone).name, current(table).host_id) == (True, "Mia", host.pk)


def test_one_no_ends_a_request_and_asking_again_keeps_the_number(mia):
    gus, host = create_guest("Gus"), create_guest("Hasmik")
    table = start_game(mia, gus, host)
    phone = ask(table, "Grandma")
    number = phone.code
    tap(browser(gus), card_of(gus)[1]["Nobody I know"])
    assert not SeatRequest.objects.filter(answered=False).exists()
    assert "You weren’t given that seat" in phone.get(table.get_absolute_url()).text
    assert [ask(table, name, phone).code for name in ("Granny", "Mia")] == [number] * 2
    words, buttons = card_of(host)
    assert (number in words, list(buttons)) == (True, ["Let them back in", "That isn’t them"])


@pytest.mark.parametrize("comes_in_between", [True, False])
def test_a_yes_at_one_hosts_table_leaves_her_request_at_anothers_open(mia, ani, ben, comes_in_between):
    anis, bens = start_game(mia, ani), start_game(mia, ben)
    phone = ask(bens, client=ask(anis))
    tap(browser(ani), card_of(ani)[1]["Let them back in"])
    if comes_in_between:
        assert sees(phone, anis)
        assert f'"code">{phone.code}' in phone.get(bens.get_absolute_url()).text
    tap(browser(ben), card_of(ben)[1]["Let them back in"])
    assert [sees(phone, table) for table in (bens, anis)] == [True, True]
    assert owner(anis) == owner(bens) == get_user(phone) != mia


def test_a_yes_answers_her_requests_at_that_hosts_other_tables_too(mia, ani):
    first, second = start_game(mia, ani), start_game(mia, ani)
    phone = ask(second, client=ask(first))
    answer(ani, phone)
    page = phone.get(reverse("ask_at_game", args=[first.id]), follow=True)
    assert (page.request["PATH_INFO"], requests_for_host(ani.pk)) == (first.get_absolute_url(), [])


def test_signing_in_withdraws_her_request(mia, ani):
    phone = ask(start_game(mia, ani))
    phone.post(personal_link(mia))
    assert requests_for_host(ani.pk) == []


def test_let_back_in_by_one_host_he_is_asked_about_at_anothers_waiting_table(mia, ani, ben):
    anis, bens = start_game(mia, ani), waiting_table(ben, seats=4)
    lobby.join(invite=bens.invite, user=mia)
    phone = let_in(anis, ani)
    people.rename(user=get_user(phone), name="Mum")
    page = phone.post(invite_url(bens))
    assert ("Is that you?" in page.text, names_at(bens)) == (True, ["Mia", "Ben"])
    tap(phone, button(page, "Yes, that’s me"))
    tap(browser(ben), card_of(ben)[1]["Let them back in"])
    assert (sees(phone, bens), names_at(bens), get_user(phone).seats.count()) == (True, ["Mum", "Ben"], 2)


def test_a_rematchs_link_offers_the_invited_guests(ani, ben):
    tatik, phone = create_guest("Տատիկ"), browser()
    first = start_game(tatik, ben, ani)
    for loser in (ani, ben):
        finish(first, loser)
    second = rematch.rematch(game_id=first.id, user=ben).table
    tap(phone, button(phone.get(invite_url(second)), "I am Տատիկ"))
    tap(browser(ani), card_of(ani)[1]["Let them back in"])
    tap(phone, button(phone.get(invite_url(second), follow=True), "Join the game"))
    assert (sorted(names_at(second)), get_user(phone).seats.count()) == (["Ben", "Տատիկ"], 2)


def test_another_player_answers_only_for_the_host(mia, ani, ben):
    phone = ask(start_game(mia, ben, ani))
    assert requests_for_host(ben.pk) == []
    answer(ben, phone)
    assert not SeatRequest.objects.get().answered
    hers = start_game(ben, mia)
    phone = let_in(hers, ben)
    assert current(hers).host_id == get_user(phone).pk


def test_a_member_is_never_asked_for(mia, ani, ben):
    table = start_game(ben, mia, ani)
    ask(table, "Ben")
    assert 'I am <bdi translate="no">Ben' not in browser().get(invite_url(table)).text
    assert SeatRequest.objects.count() == 0


@pytest.mark.parametrize("since", ["refused", "approved", "another approved", "signed up", "banned", "freed"])
def test_a_stale_approval_does_not_say_done(mia, ani, since):
    table = waiting_table(ani, seats=3)
    lobby.join(invite=table.invite, user=mia)
    phone, other = ask(table), ask(table)
    request_id = SeatRequest.objects.get(code=phone.code).pk
    {
        "refused": lambda: answer(ani, phone, "no"),
        "approved": lambda: answer(ani, phone),
        "another approved": lambda: answer(ani, other),
        "signed up": lambda: User.objects.update(is_guest=False),
        "banned": lambda: people.ban(user=mia),
        "freed": lambda: press(browser(ani), "free_seat", table, seat=current(table).seats[0].id),
    }[since]()
    said = told(press(browser(ani), "answer_seat_request", table, request=request_id, answer="yes"))
    assert "Nothing has changed" in said
    assert sees(phone, table) == (since == "approved")


def test_requests_are_limited(mia, ani, settings):
    settings.TRASHED_RATE_LIMITS, settings.ACCOUNT_RATE_LIMITS = True, settings.RATES
    table = start_game(mia, ani)
    by_name = [press(browser(), "ask_at_game", table, name="Mia") for _ in range(21)]
    assert [page.status_code for page in by_name] == [302] * 20 + [429]
    assert SeatRequest.objects.count() == 3


def test_using_the_old_session_undoes_it_rematch_and_all(mia, ani):
    table, over, old = start_game(mia, ani), start_game(mia, ani), browser(mia)
    finish(over, ani)
    phone = let_in(table, ani)
    press(phone, "rematch", over)
    assert "Someone was let in as you" in old.get("/games/").text
    assert {seat.user for seat in Seat.objects.filter(name="Mia")} == {mia}
    assert Game.objects.get(rematch_of=over.id).host == mia
    assert (sees(old, table), sees(phone, table), User.objects.filter(name="Mia").count()) == (True, False, 1)


@pytest.mark.parametrize("link_for", [personal_link, one_time_link])
def test_signing_in_undoes_it_before_the_first_page(mia, ani, link_for):
    table, tablet = start_game(mia, ani), browser()
    let_in(table, ani)
    # Browsers send this with a form, and again with the redirect that follows it.
    page = tablet.post(link_for(mia), follow=True, headers={"Cache-Control": "max-age=0"}).text
    assert "we have undone that" in page
    assert table.get_absolute_url() in page


def test_a_forgotten_tab_undoes_nothing_until_its_button_is_pressed(mia, ani):
    table, old = start_game(mia, ani), browser(mia)
    phone = let_in(table, ani)
    assert (
        "Take my seats back" in old.get(table.get_absolute_url(), headers={"Cache-Control": "max-age=0"}).text
    )
    for fetched in (reverse("manifest"), f"/next/?after={table.id}&count"):
        assert old.get(fetched, headers={"Accept": "*/*"}).status_code == 200
    assert sees(phone, table)
    press(old, "ask_at_game", table, take_back="")
    assert owner(table) == mia


def test_an_old_turn_mail_takes_the_seat_back_but_not_by_being_opened(mia, ani):
    table = start_game(mia, ani)
    link, reader = reverse("seat_link", args=[seat_pass(mia.seats.get())]), browser()
    phone = let_in(table, ani)
    press(browser(), "ask_at_game", table, take_back="")
    assert "Take my seats back" in reader.get(link, follow=True).text
    assert sees(phone, table)
    press(reader, "ask_at_game", table, take_back="")
    assert (sees(reader, table), sees(phone, table)) == (True, False)


def test_for_three_days_she_can_give_nothing_up_and_then_it_is_for_good(clock, mia, ani):
    table, old = start_game(mia, ani, turn_seconds=None), browser(mia)
    phone = let_in(table, ani)
    clock.shift(timedelta(days=3, seconds=-1))
    assert press(phone, "resign", table).status_code == 403
    assert "/resign/" not in phone.get(table.get_absolute_url()).text
    clock.shift(1)
    assert "/resign/" in phone.get(table.get_absolute_url()).text
    assert "moved to another device" in old.get("/games/").text
    assert (sees(old, table), sees(phone, table)) == (False, True)
    assert press(phone, "resign", table).status_code == 302


@pytest.mark.parametrize("hosts", [True, False])
def test_a_waiting_room_offers_her_nothing_that_she_may_not_do_yet(mia, ani, hosts):
    table = waiting_table(mia if hosts else ani, seats=3)
    lobby.join(invite=table.invite, user=ani if hosts else mia)
    offers = "#cancel, #leave, [id^=free-]"
    assert soup(browser(mia).get(table.get_absolute_url())).select(offers)
    page = let_in(table, ani).get(table.get_absolute_url())
    assert (soup(page).select(offers), "For three days" in page.text) == ([], True)


def test_a_yes_keeps_her_vacation_and_quiet_hours(mia, ani):
    table = start_game(mia, ani)
    User.objects.filter(pk=mia.pk).update(quiet_from=22, quiet_until=7)
    people.start_vacation(user=mia, days=7)
    deadline = current(table).deadline
    let_in(table, ani)
    double = owner(table)
    assert (double.vacation_until, current(table).deadline) == (mia.vacation_until, deadline)
    assert (double != mia, double.quiet_from, double.quiet_until) == (True, 22, 7)
    people.end_vacation(user=double)
    assert owner(table).vacation_until is None


def test_neither_asking_twice_nor_deleting_the_new_guest_ends_the_right_to_object(mia, ani):
    table = start_game(mia, ani)
    first, second = let_in(table, ani), let_in(table, ani)
    assert not sees(first, table)
    assert sees(browser(mia), table)
    assert not sees(second, table)
    people.delete_account(user=get_user(let_in(table, ani)))
    assert (owner(table), current(table).status) == (mia, "playing")


@pytest.mark.parametrize("taken_by", ["the old phone", "a third phone"])
def test_a_phone_that_was_let_in_is_told_when_the_seat_has_gone_again(mia, ani, taken_by):
    table = start_game(mia, ani)
    phone = let_in(table, ani)
    assert sees(browser(mia) if taken_by == "the old phone" else let_in(table, ani), table)
    told_so = [
        "gone to another device" in client.get(table.get_absolute_url(), follow=True).text
        for client in (phone, browser())
    ]
    assert told_so == [True, False]


def test_an_old_guest_without_games_is_kept_while_she_may_object(clock, mia, ani):
    clock.shift(timedelta(days=400))
    User.objects.update(date_joined=mia.date_joined - timedelta(days=400))
    table = start_game(mia, ani)
    let_in(table, ani)
    people.clear_away_guests()
    assert sees(browser(mia), table)


def test_a_second_approver_adds_their_tables_to_the_same_player(mia, ani, ben):
    anis, bens = start_game(mia, ani), start_game(mia, ben)
    let_in(bens, ben, let_in(anis, ani))
    assert owner(anis) == owner(bens) != mia


def test_somebody_else_on_the_device_is_neither_given_the_seat_nor_signed_out_unasked(mia, ani, ben):
    table = start_game(mia, ani)
    tablet = ask(table, client=browser(ben))
    answer(ani, tablet)
    page = tablet.get(table.get_absolute_url(), follow=True)
    assert 'Continue as <bdi translate="no">Mia</bdi>' in page.text
    assert (get_user(tablet), ben.seats.count()) == (ben, 0)


def test_an_old_invite_leads_on_to_the_rematch(mia, ani):
    first = start_game(mia, ani)
    finish(first, ani)
    second = [rematch.rematch(game_id=first.id, user=user) for user in (ani, mia)][-1].table
    phone = browser()
    assert "Mia" not in phone.get(invite_url(first)).text
    phone.post(f"{invite_url(first)}/my-seat/", {"name": "mia"})
    phone.code = SeatRequest.objects.get(seat__game=second.id).code
    answer(ani, phone)
    assert phone.get(invite_url(first), follow=True).request["PATH_INFO"] == second.get_absolute_url()


@pytest.mark.parametrize("kind", ["turn mail", "personal"])
def test_a_revoked_link_asks_only_with_the_right_name(mia, ani, kind):
    start_game(mia, ani)
    link = (
        personal_link(mia) if kind == "personal" else reverse("seat_link", args=[seat_pass(mia.seats.get())])
    )
    revoke_everything(mia)
    page = browser().get(link)
    assert (page.status_code, "Mia" in page.text) == (410, False)
    asking = re.search(r'"(/link/ask/[^"]+)"', page.text)[1]
    for name, requests in [("Eve", 0), ("Mia", 1)]:
        browser().post(asking, {"name": name})
        assert SeatRequest.objects.count() == requests


def test_requests_stored_by_the_first_release_still_work(mia, ani):
    table, seat = start_game(mia, ani), mia.seats.get()
    SeatRequest.objects.create(seat=seat, key="granted", answered=True, granted_pass=seat_pass(seat))
    waiting = SeatRequest.objects.create(seat=seat, key="waiting")
    tablet, phone = browser(), browser()
    tablet.cookies[PASSES_COOKIE], phone.cookies[PASSES_COOKIE] = "granted", "waiting"
    assert tablet.get(invite_url(table), follow=True).request["PATH_INFO"] == table.get_absolute_url()
    assert waiting.code in phone.get(invite_url(table)).text
    phone.code = waiting.code
    answer(ani, phone)
    assert sees(phone, table)


def test_a_clubs_host_restores_a_pupil_at_once(ani):
    club = dealt_club(host=ani, names=["Mia", "Gus"], setup=lobby.Setup(seat_count=2))
    pupil = club.players.get(name="Mia")
    assert get_user(let_in(current(club.games.get()), ani)) == pupil


def test_an_admin_restores_a_guest_at_once_even_if_nobody_else_could(mia, ani):
    table, admin = start_game(mia, bots=["easy"]), make_admin("Olga")
    phone = ask(table)
    for by, guest, code, refusal in [
        (ani, mia, phone.code, Forbidden),
        (admin, ani, "", Refused),
        (admin, mia, "0000", Stale),
    ]:
        with pytest.raises(refusal):
            let_back_in(operator=by, user=guest, code=code)
    browser(admin).post("/admin/games/seatrequest/", {"request": SeatRequest.objects.get().pk})
    assert sees(phone, table)
    assert get_user(phone) == mia


def test_the_same_name_again_is_asked_about_and_a_namesake_is_told_apart(mia, ani, client):
    table = waiting_table(ani, seats=4)
    lobby.join(invite=table.invite, user=mia)
    page = client.post(invite_url(table), {"name": "mia"})
    assert "Is that you?" in page.text
    assert 'value="mia 2"' in page.text
    assert names_at(table) == ["Mia", "Ani"]
    client.post(invite_url(table), {"name": "Mia", "namesake": "yes"})
    assert names_at(table) == ["Mia", "Mia 2", "Ani"]


def test_an_invited_guest_on_a_new_phone_is_asked_about_too(mia, ani, client):
    User.objects.filter(pk=mia.pk).update(mail_to="mia@example.com")
    start_game(mia, ani)
    table = waiting_table(ani)
    invitations.invite_player(game_id=table.id, sender=ani, user_id=mia.pk)
    mailed = button_link(Notice.objects.get(invitation__user=mia, channel="mail"))
    filled_in = re.search(r'name="name" value="(\w+)"', client.get(mailed).text)[1]
    assert "Is that you?" in client.post(invite_url(table), {"name": filled_in}).text
    client.post(f"{invite_url(table)}/my-seat/", {"name": "Mia"})
    client.code = SeatRequest.objects.get().code
    answer(ani, client)
    assert 'Playing as <bdi translate="no">Mia</bdi>' in client.get(invite_url(table), follow=True).text


@pytest.mark.parametrize("state", ["full", "over"])
def test_a_rematch_that_is_full_or_over_makes_way_for_a_new_table(mia, ani, state):
    first = start_game(mia, ani)
    finish(first, ani)
    second = rematch.rematch(game_id=first.id, user=ani).table
    lobby.join(invite=second.invite, user=mia if state == "over" else create_guest("Gus"))
    if state == "over":
        finish(second, ani)
    new, again = (rematch.rematch(game_id=first.id, user=mia).table for _ in range(2))
    assert (new.status, new.id, new.id != second.id) == ("waiting", again.id, True)
