"""What the links in mail do, and that only opening one changes nothing."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.cookies import ZONE_COOKIE
from accounts.guests import create_guest
from accounts.models import User
from accounts.sessions import revoke_everything
from accounts.signup import set_address
from games.actions import invitations, lobby, notices, people, reminders
from games.actions.joining import join_players
from games.errors import Forbidden
from games.models import Invitation
from games.queries.access import Visitor
from tests.support.games import play_turn, start_game
from tests.support.post import heads, links_in
from tests.support.smtp import text_of


@pytest.fixture
def turn_mail(post, ani):
    start_game(ani, bots=["easy"])
    return post.after(minutes=2)[0]


def open_like_a_scanner(*urls):
    with CaptureQueriesContext(connection) as queries:
        pages = [visit(url, follow=True) for url in urls for visit in (Client().get, Client().head)]
    assert {200} <= {page.status_code for page in pages} <= {200, 405}
    assert {query["sql"].split()[0] for query in queries} <= {"SELECT"}


@pytest.mark.parametrize(("zone", "named"), [("Asia/Yerevan", "16:00 (Yerevan time)"), ("", "12:00 (UTC)")])
def test_a_table_opened_from_a_mail_names_the_times_that_the_mail_did(post, client, ani, zone, named):
    User.objects.filter(pk=ani.pk).update(time_zone=zone)
    game = start_game(ani, bots=["easy"])
    (mail,) = post.after(minutes=2)
    client.cookies[ZONE_COOKIE] = "America/Denver"
    page = client.get(links_in(mail, "/link/seat/")[0], follow=True)
    moved = client.post(
        reverse("play", args=[game.id]), {"move": "draw", "version": 0}, headers={"HX-Request": "true"}
    )
    for text in (text_of(mail), page.text, moved.text):
        assert named in text
        assert "Denver" not in text


def test_opening_every_link_changes_nothing(turn_mail):
    urls = links_in(turn_mail, "/")
    assert len(urls) == 3
    open_like_a_scanner(*urls)


def test_the_button_opens_the_seat_and_leaves_its_token_behind(client, turn_mail, ani):
    (url,) = links_in(turn_mail, "/link/seat/")
    answer = client.get(url)
    assert answer.url == reverse("table", args=[ani.seats.get().game_id])
    assert client.get(answer.url).status_code == 200
    assert client.get(reverse("reminders")).status_code == 302


@pytest.mark.parametrize("cause", ["age", "signed out", "new address", "damage"])
def test_a_dead_button_offers_a_sign_in_link(post, client, turn_mail, ani, cause):
    (url,) = links_in(turn_mail, "/link/seat/")
    match cause:
        case "age":
            post.after(days=14)
        case "signed out":
            revoke_everything(ani)
        case "new address":
            reminders.confirm_address(user=ani, address="new@example.com")
        case "damage":
            url = url[:-3] + "/"
    page = client.get(url)
    assert page.status_code == 410
    assert "Email me a sign-in link" in page.text
    assert ani.seats.get().game_id not in page.text
    client.force_login(ani)
    assert client.get(url).status_code == 302


def test_the_mail_about_the_end_shows_the_result_to_someone_who_never_signed_in(post, ani, ben):
    game = start_game(ani, ben, on_timeout="forfeit")
    post.after(minutes=2)
    post.after(days=1)
    mails = post.after(minutes=2)
    assert sorted(heads(mails)) == ["ani: Game over with Ben", "ben: Game over with Ani"]
    post.after(days=13)
    for mail in mails:
        page = Client().get(links_in(mail, "/link/seat/")[0], follow=True)
        assert (page.request["PATH_INFO"], 'class="result"' in page.text) == (game.get_absolute_url(), True)


def test_a_turn_mail_outlives_signing_up_but_not_signing_out_everywhere(post, client):
    mia = create_guest("Mia")
    reminders.confirm_address(user=mia, address="mia@example.com")
    start_game(mia, bots=["easy"])
    (url,) = links_in(post.after(minutes=2)[0], "/link/seat/")
    set_address(mia, "mia@example.com")
    assert client.get(url, follow=True).status_code == 200
    revoke_everything(mia)
    assert client.get(url, follow=True).status_code == 410


def test_one_click_stops_mail(post, turn_mail):
    assert turn_mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    # As it was sent: mail programs do not decode this header.
    url = dict(turn_mail.raw_items())["List-Unsubscribe"].strip().strip("<>")
    mail_program = Client(enforce_csrf_checks=True)
    assert mail_program.post(url[:-2] + "/").status_code == 410
    assert mail_program.post(url, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert post.after(hours=18) == []


def give_address(post, client, guest, address):
    client.force_login(guest)
    assert client.post(reverse("reminders"), {"do": "address", "address": address}).status_code == 302
    return links_in(post.server.messages[-1], "/link/write-here/")[0]


def test_a_guests_address_gets_turn_mail_only_once_confirmed(post, client):
    mia = create_guest("Mia")
    start_game(mia, bots=["easy"])
    mistyped = give_address(post, client, mia, "mai@example.com")
    url = give_address(post, client, mia, " Mia@Example.com ")
    open_like_a_scanner(url)
    assert post.after(minutes=2) == []
    assert "all set" in Client().post(url).text
    assert heads(post.collect()) == ["mia: Your turn against Tinny"]
    assert Client().post(mistyped).status_code == 410
    assert User.objects.get().mail_to == "mia@example.com"


def test_a_guest_hears_that_their_address_could_not_be_reached(post, client):
    client.force_login(create_guest("Mia"))
    post.server.stop()
    page = client.post(reverse("reminders"), {"do": "address", "address": "mia@example.com"})
    assert "send email there" in page.text
    assert 'value="mia@example.com"' in page.text


def test_a_member_cannot_swap_their_address_here(post, client, ani):
    client.force_login(ani)
    client.post(reverse("reminders"), {"do": "address", "address": "other@example.com"})
    assert post.server.messages == []


def test_notices_follow_a_guests_games_into_an_account(post, ani):
    mia = create_guest("Mia")
    start_game(mia, bots=["easy"])
    join_players(one=mia, other=ani)
    assert heads(post.after(minutes=2)) == ["ani: Your turn against Tinny"]


def test_someone_banned_or_deleted_gets_nothing(post, ani, ben, cleo, dev):
    play_turn(start_game(ani, ben, cleo, dev))
    people.ban(user=ben)
    people.delete_account(user=dev)
    assert heads(post.after(minutes=2)) == ["cleo: Your turn against Ani, Ben, and Former player"]


def invite(sender, **whom):
    table = lobby.create_table(host=sender, setup=lobby.Setup(seat_count=3)).table
    invitation = Invitation.objects.create(game_id=table.id, sender=sender, **whom)
    for _ in range(2):
        notices.announce_invitation(invitation=invitation)
    return table


def test_an_invited_address_can_refuse_all_further_invitations(post, client, ani, ben):
    table = invite(ani, address="Gran@example.com")
    (mail,) = post.collect()
    assert mail["Subject"] == "Ani invites you to play Trashed"
    assert table.invite in links_in(mail, "/join/")[0]
    (url,) = links_in(mail, "/link/")
    open_like_a_scanner(url)
    client.post(url)
    invite(ben, address="gran@example.com")
    assert post.collect() == []


def test_an_invitation_is_in_the_language_that_its_sender_chose_and_says_what_is_at_stake(post, ani):
    table = lobby.create_table(host=ani, setup=lobby.Setup(seat_count=3, on_timeout="forfeit")).table
    for language in ("en", "hy"):
        invitations.invite_address(
            game_id=table.id, sender=ani, address=f"{language}@example.com", language=language
        )
    english, armenian = sorted(post.collect(), key=lambda mail: mail["To"])
    assert "Miss a turn, and you lose the game." in text_of(english)
    assert "invites" not in armenian["Subject"]
    assert "?lang=hy&" in links_in(armenian, "/join/")[0]


def test_an_invitation_that_was_answered_or_withdrawn_is_dropped(post, ani, ben, cleo, dev):
    lobby.join(invite=invite(ani, user=ben).invite, user=ben)
    lobby.cancel(game_id=invite(ani, user=cleo).id, visitor=Visitor(ani.pk))
    invite(ani, user=dev)
    assert heads(post.collect()) == ["dev: Ani invites you to play Trashed"]


def test_a_guest_cannot_mail_an_address(db):
    with pytest.raises(Forbidden):
        invite(create_guest("Mia"), address="gran@example.com")


@pytest.mark.parametrize("ending", [")", ").", "]", ">", ",", "”"])
def test_a_link_works_with_punctuation_after_its_last_slash(post, client, ani, ben, ending):
    game = start_game(ani, ben)
    [turn] = [mail for mail in post.after(minutes=2) if mail["To"] == ani.email]
    [seat], [stop] = links_in(turn, "/link/seat/"), links_in(turn, "/link/stop/")
    assert client.get(seat + ending, follow=True).request["PATH_INFO"] == game.get_absolute_url()
    assert client.get(stop + ending, follow=True).status_code == 200
    assert client.get(f"/nothing/{ending}").status_code == 404
