import pytest

from accounts.guests import create_guest
from games.actions import invitations, people, play
from games.engine.rules import PRESETS
from games.models import Game, Invitation, Notice
from games.queries.access import Visitor
from games.tasks import sweep_notices
from tests.lobby.steps import browser, invite_url, names_at, press, soup, told, waiting_table
from tests.support.games import current, make_member, play_to_end, start_game
from tests.support.smtp import text_of

QUICK = PRESETS["quick"]


def test_a_member_invites_an_address_once(ani):
    table, client = waiting_table(ani), browser(ani)
    for typed in (" Zoe@Example.com ", "zoe@example.com"):
        press(client, "invite", table, address=typed)
    assert Notice.objects.get().address == "zoe@example.com"
    newcomer = browser(make_member("Zoe"))
    assert "invites you to play" in newcomer.get("/games/").text
    newcomer.post(invite_url(table), {"cut": "abc", "unseen": ""})
    assert not Invitation.objects.exists()
    assert not current(table).seats[0].cut_after_commitment


def test_the_sender_does_not_learn_whose_an_address_is(ani):
    make_member("Secret", "zoe@example.com")
    table, client = waiting_table(ani), browser(ani)
    text = client.get(press(client, "invite", table, address="zoe@example.com").url).text
    assert '<bdi translate="no">zoe@example.com</bdi> has been asked' in text
    assert "Secret" not in text


def test_guests_send_no_mail_and_nobody_asks_a_stranger(ani, ben):
    guest = create_guest("Mia")
    assert press(browser(guest), "invite", waiting_table(guest), address=ben.email).status_code == 403
    assert press(browser(ani), "invite", waiting_table(ani), friend=ben.pk).status_code == 403
    assert not Invitation.objects.exists()


def test_bad_and_too_many_addresses_are_refused(ani, settings):
    settings.TRASHED_RATE_LIMITS, settings.ACCOUNT_RATE_LIMITS = True, {"invitation": "1/d/key"}
    table = waiting_table(ani)
    answers = [told(press(browser(ani), "invite", table, address=to)) for to in ("a@", "a@b.org", "c@d.org")]
    assert ("check it" in answers[0], answers[1], "wait a while" in answers[2]) == (True, "", True)
    assert Invitation.objects.get().address == "a@b.org"


def test_whoever_declines_is_not_asked_to_that_table_again(ani, ben):
    start_game(ani, ben)
    table, host, friend = waiting_table(ani), browser(ani), browser(ben)
    press(host, "invite", table, friend=ben.pk)
    assert "invites you to play" in friend.get("/games/").text
    press(friend, "decline", table)
    press(host, "invite", table, friend=ben.pk)
    assert "invites you to play" not in friend.get("/games/").text
    assert '<bdi translate="no">Ben</bdi> said no thanks' in host.get(table.get_absolute_url()).text


@pytest.mark.parametrize("asker", [0, 1])
def test_a_rematch_keeps_everything_and_moves_the_seats_on(ani, ben, asker):
    settings = {"rules": QUICK, "turn_seconds": 60, "on_timeout": "forfeit"}
    old = play_to_end(start_game(ani, ben, bots=["sharp"], companions=["Mia"], **settings))
    first, second = (ani, ben)[asker], (ben, ani)[asker]
    press(browser(first), "rematch", old)
    assert f'<bdi translate="no">{first.name}</bdi> wants a rematch' in browser(second).get("/games/").text
    new = Game.objects.get(rematch_of=old.id)
    browser(second).post(invite_url(new))
    new = current(new)
    assert [(seat.name, seat.user_id, seat.bot) for seat in new.seats] == [
        ("Ben", ben.pk, ""),
        ("Mia", ben.pk, ""),
        ("Tinny", None, "sharp"),
        ("Ani", ani.pk, ""),
    ]
    assert (new.status, new.rules, new.turn_seconds, new.on_timeout) == ("playing", *settings.values())
    assert new.commitment != old.commitment


def test_a_rematch_against_a_bot_starts_at_once(ani):
    old = play_to_end(start_game(ani, bots=["easy"], rules=QUICK))
    press(browser(ani), "rematch", old)
    new = Game.objects.get(rematch_of=old.id)
    assert (names_at(new), new.version > 0) == (["Tinny", "Ani"], True)


def test_a_rematch_needs_a_finished_game_of_ones_own_and_can_follow_a_cancelled_one(ani, ben, cleo):
    old, client = start_game(ani, ben), browser(ani)
    assert press(client, "rematch", old).status_code == 409
    play.resign(game_id=old.id, visitor=Visitor(ani.pk))
    assert press(browser(cleo), "rematch", old).status_code == 404
    first = press(client, "rematch", old).url
    client.post(f"{first}cancel/")
    people.delete_account(user=ben)
    assert press(client, "rematch", old).url != first
    assert names_at(Game.objects.get(rematch_of=old.id)) == ["Ani"]


def test_an_invitation_reaches_a_mail_server_with_the_link(ani, smtp):
    table = waiting_table(ani)
    press(browser(ani), "invite", table, address="zoe@example.com")
    sweep_notices()
    assert invite_url(table) in text_of(smtp.wait_for(to="zoe@example.com"))


def test_the_waiting_room_says_who_is_asked_first_and_offers_the_link_for_a_seat_left_over(ani, ben):
    def panels(table):
        page = soup(browser(ani).get(table.get_absolute_url()))
        return [each["id"] for each in page.select("#asked, #link-too, #by-link")]

    start_game(ani, ben)
    for_two, for_three = waiting_table(ani), waiting_table(ani, seats=3)
    for table in (for_two, for_three):
        invitations.invite_player(game_id=table.id, sender=ani, user_id=ben.pk)
    assert (panels(for_two), panels(for_three)) == (["asked", "link-too"], ["asked", "by-link"])
    invitations.decline(game_id=for_two.id, user=ben)
    assert panels(for_two) == ["asked", "by-link"]
