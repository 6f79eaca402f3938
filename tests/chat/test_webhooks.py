import json
import re
import threading

import pytest

from accounts.guests import create_guest
from accounts.models import Service, User
from games.actions import invitations, lobby
from games.actions.transaction import changing
from games.errors import Invalid
from games.models import Notice
from games.notices.chat import addresses, web
from tests.chat.steps import ODD_NAME, PAGE, browser_of, fresh, paste, send_after
from tests.lobby.asking import let_in
from tests.support.environment import wait_until
from tests.support.games import make_member, start_game
from tests.support.staff import make_admin
from trashed_site.environment import parse_hosts

OWN_HOSTS = "https://Safe.example.org/, 192.168.1.5:8080,nas.lan"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (" <https://discord.com/api/webhooks/12/a-B_c> ", "https://discord.com/api/webhooks/12/a-B_c"),
        ("https://discordapp.com/api/v10/webhooks/12/a/", "https://discordapp.com/api/webhooks/12/a"),
        ("discord.com/api/webhooks/1/a?x=1&thread_id=3", "https://discord.com/api/webhooks/1/a?thread_id=3"),
        ("Ntfy.sh/My_topic.", "https://ntfy.sh/My_topic"),
        ("HTTPS://ntfy.sh:443/topic?email=a@b.c#x", "https://ntfy.sh/topic"),
        ("safe.example.org/topic", "https://safe.example.org/topic"),
        ("http://192.168.1.5:8080/topic", "http://192.168.1.5:8080/topic"),
        ("http://nas.lan:81/topic", "http://nas.lan:81/topic"),
    ],
)
def test_an_address_is_built_anew(settings, typed, kept):
    settings.TRASHED_CHAT_HOSTS = parse_hosts(OWN_HOSTS)
    assert addresses.parse(typed).url == addresses.parse(kept).url == kept


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("http://ntfy.sh/topic", "must start with https://ntfy.sh/"),
        ("https://ntfy.sh:8443/topic", "must start with"),
        ("https://ntfy.sh.example.org/topic", "only to Discord"),
        ("http://safe.example.org/topic", "only to Discord"),
        ("http://192.168.1.5/topic", "only to Discord"),
        ("https://ntfy.sh@example.org/topic", "password"),
        ("https://ntfy.sh/topic?auth=abc", "password"),
        ("https://example.org\\.ntfy.sh/topic", "isn’t a Discord or ntfy address"),
        ("https://[ntfy.sh/topic", "isn’t a Discord or ntfy address"),
        ("ftp://ntfy.sh/topic", "isn’t a Discord or ntfy address"),
        ("https://discord.com/channels/1/2", "isn’t a webhook"),
        ("https://discord.com/api/webhooks/1/a/../../users", "isn’t a webhook"),
        ("my_topic", "Put the server before"),
        ("https://ntfy.sh/", "one topic"),
        ("https://ntfy.sh/v1/account", "one topic"),
    ],
)
def test_a_wrong_address_is_refused_with_its_cause(settings, typed, cause):
    settings.TRASHED_CHAT_HOSTS = parse_hosts(OWN_HOSTS)
    with pytest.raises(Invalid, match=cause):
        addresses.parse(typed)


@pytest.fixture
def linked(discord, ani):
    assert "We tell you in Discord." in paste(ani, discord.address())
    assert "We’ll tell you here" in discord.messages.pop()["content"]
    return fresh(ani)


def test_a_turn_reaches_a_real_ntfy_as_text_without_a_pass(ntfy, clock, ani):
    assert f"We couldn’t reach https://{ntfy.host}. Check how" in paste(ani, f"{ntfy.host}/plum")
    assert "We tell you in ntfy." in paste(ani, f"{ntfy.url}/plum")
    game = start_game(ani, make_member(ODD_NAME, "odd@example.com"))
    send_after(clock, minutes=2)
    _, turn = ntfy.messages("plum")
    assert (turn["title"], turn["priority"]) == (f"Ani · Your turn against {ODD_NAME}", 4)
    assert turn["click"].endswith(f"/games/{game.id}/")
    assert "Your turn, Ani!" in turn["message"]
    assert "content_type" not in turn  # That would make it Markdown.

    ntfy.kill()
    start_game(ani, make_member("Ben"))
    send_after(clock, minutes=2)
    assert "cannot be reached" in Service.CHAT.fault().cause
    ntfy.start()
    send_after(clock, minutes=1)
    assert [message["title"] for message in ntfy.messages("plum")] == ["Ani · Your turn against Ben"]
    assert not Service.CHAT.fault()


def tell_in(user, app, address):
    User.objects.filter(pk=user.pk).update(chat_app=app, chat_address=address)
    return fresh(user)


@pytest.mark.parametrize(
    ("ntfy", "cause"),
    [
        (["visitor-message-daily-limit: 1"], "ntfy’s daily quota of messages"),
        (
            ["visitor-request-limit-burst: 1", "visitor-request-limit-replenish: 1h"],
            "ntfy’s limit on requests",
        ),
    ],
    indirect=["ntfy"],
)
def test_ntfys_quota_is_named(ntfy, clock, ani, ben, cause):
    paste(ani, f"{ntfy.url}/plum")
    assert "used up its ntfy quota" in paste(ben, f"{ntfy.url}/plum")
    start_game(fresh(ani), ben)
    send_after(clock, minutes=2)
    assert cause in browser_of(make_admin("Olga")).get("/admin/").text
    assert Notice.objects.get(channel="chat", kind="turn").state == "waiting"


@pytest.mark.parametrize("ntfy", [["auth-file: users.db", "auth-default-access: read-only"]], indirect=True)
def test_a_protected_topic_is_named(ntfy, clock, ani, ben):
    assert "That ntfy topic is protected" in paste(ani, f"{ntfy.url}/plum")
    assert not fresh(ani).has_chat
    start_game(tell_in(ani, "ntfy", f"{ntfy.url}/plum"), ben)  # As if it had been protected since.
    send_after(clock, minutes=2)
    assert "the topic is protected" in Notice.objects.get(channel="chat", kind="turn").last_error
    assert not Service.CHAT.fault()


@pytest.mark.parametrize("fail", ["kill", "freeze"])
def test_after_an_outage_of_any_length_a_game_sends_one_message(ntfy, clock, monkeypatch, ani, ben, fail):
    start_game(tell_in(ani, "ntfy", f"{ntfy.url}/plum"), ben, turn_seconds=4 * 3600)
    getattr(ntfy, fail)()
    with monkeypatch.context() as impatient:
        impatient.setattr(web, "SECONDS_TO_CONNECT", 0.1)
        impatient.setattr(web, "SECONDS_TO_ANSWER", 0.1)
        for _ in range(5):  # The reminder falls due meanwhile.
            send_after(clock, minutes=40)
    ntfy.kill()
    ntfy.start()
    send_after(clock, minutes=15)
    send_after(clock, minutes=15)
    assert [message["title"] for message in ntfy.messages("plum")] == ["Ani · Your turn against Ben"]
    assert set(Notice.objects.filter(channel="chat").values_list("state", flat=True)) == {"sent"}


def test_a_repeat_takes_the_place_of_what_ntfy_took_without_saying_so(ntfy, clock, monkeypatch, ani, ben):
    ani = tell_in(ani, "ntfy", f"{ntfy.url}/plum")
    start_game(ani, ben)
    ntfy.freeze()
    with monkeypatch.context() as impatient:
        impatient.setattr(web, "SECONDS_TO_ANSWER", 0.1)
        send_after(clock, minutes=2)
    ntfy.thaw()
    wait_until(lambda: ntfy.messages("plum"), "ntfy to read what had waited")
    start_game(ani, ben)
    send_after(clock, minutes=2)
    first, repeat, other = (message["sequence_id"] for message in ntfy.messages("plum"))
    assert first == repeat != other


@pytest.mark.parametrize("version", ["", "/v6", "/v10"])
def test_discord_is_called_in_its_tenth_version_by_a_named_client(
    discord, clock, settings, ani, ben, version
):
    start_game(tell_in(ani, "discord", f"{discord.url}/api{version}/webhooks/1/plum?thread_id=3"), ben)
    send_after(clock, minutes=2)
    assert discord.paths == ["/api/v10/webhooks/1/plum?thread_id=3&wait=true"]
    assert re.fullmatch(rf"DiscordBot \({settings.SITE_URL}, \d+\.\d+\.\d+\)", discord.agents[0])
    assert len(discord.messages) == 1


def test_discord_gets_no_markup_no_mention_and_no_way_in(discord, clock, linked):
    odd = make_member(ODD_NAME, "odd@example.com")
    game = start_game(linked, odd)
    waiting = lobby.create_table(host=odd, setup=lobby.Setup(seat_count=2)).table
    with changing(waiting.id) as change:
        invitations.ask(change, odd, linked)
    send_after(clock, minutes=2)
    invitation, turn = discord.messages
    assert r"against @everyone <b>\*Ա\*</b> \<@1> \[a\]**" in turn["content"]
    assert turn["allowed_mentions"] == {"parse": []}
    links = [re.findall(r"http://[^/]+(\S+)", message["content"]) for message in (invitation, turn)]
    assert links == [["/games/"], [f"/games/{game.id}/"]]


def test_the_address_is_kept_from_the_player_and_the_admin(discord, clock, linked, ben):
    start_game(linked, ben)
    discord.trouble = [(500, {"message": discord.address()})]
    send_after(clock, minutes=2)
    notice = Notice.objects.get(channel="chat", kind="turn")
    download = browser_of(linked).get("/settings/my-data/").getvalue()
    assert (json.loads(download)["account"]["chat_app"], b"plum" in download) == ("discord", False)
    admin = browser_of(make_admin("Olga"))
    paths = ["", f"accounts/user/{linked.pk}/change/", f"games/notice/{notice.pk}/change/"]
    for page in [admin.get(f"/admin/{path}", follow=True) for path in paths]:
        assert (page.status_code, "plum" in page.text) == (200, False)


def test_an_address_is_kept_only_if_a_first_message_arrives(discord, ani):
    assert "Discord refused that address" in paste(ani, discord.address("9"))
    discord.trouble = [(307, "", {"Location": discord.address("2")})]
    assert f"We couldn’t reach {discord.url}." in paste(ani, discord.address())
    assert (len(discord.paths), fresh(ani).chat_app) == (2, "")


def test_save_keeps_a_pasted_address_and_the_choices(discord, ani):
    choices = {"mail_mode": "digest", "digest_hour": 9, "time_zone": "Asia/Yerevan", "do": "choose"}
    browser_of(ani).post(PAGE, choices | {"chat_address": discord.address()})
    assert (fresh(ani).has_chat, fresh(ani).time_zone) == (True, "Asia/Yerevan")
    browser_of(ani).post(PAGE, {"do": "no_chat"})
    assert (fresh(ani).chat_app, fresh(ani).chat_address) == ("", "")


def test_a_deleted_webhook_ends_the_chat_and_the_player_is_told(discord, clock, linked, ben):
    start_game(linked, ben)
    discord.webhooks.clear()
    send_after(clock, minutes=2)
    above_the_games = browser_of(linked).get("/games/").text.partition("data-live=")[0]
    assert "We can’t tell you in Discord any more." in above_the_games
    assert not Service.CHAT.fault()


def test_an_outage_is_shown_to_its_player_and_to_the_admin_until_nobody_uses_the_chat(
    discord, clock, linked, ben
):
    admin, player = browser_of(make_admin("Olga")), browser_of(linked)
    start_game(linked, ben)
    assert "didn’t get through. We keep" not in player.get(PAGE).text
    discord.trouble = [(502, "Bad gateway")]
    send_after(clock, minutes=2)
    assert "didn’t get through. We keep" in player.get(PAGE).text
    assert "Chat is failing" in admin.get("/admin/").text
    player.post(PAGE, {"do": "no_chat"})
    assert "Chat is failing" not in admin.get("/admin/").text


def test_news_of_a_handover_promises_no_button_that_signs_in(discord, clock, ani):
    mia = create_guest("Mia")
    paste(mia, discord.address())
    let_in(start_game(ani, mia), ani)
    send_after(clock, minutes=2)
    told = discord.messages[-1]["content"]
    assert "paste this chat’s address again" in told
    assert ("button" in told, "/link/" in told) == (False, False)


def test_a_host_that_the_operator_has_removed_is_not_called(discord, clock, settings, linked, ben):
    start_game(linked, ben)
    settings.TRASHED_CHAT_HOSTS = []
    send_after(clock, minutes=2)
    assert (discord.messages, fresh(linked).lost_chat) == ([], True)


@pytest.mark.parametrize(
    ("trouble", "seconds"),
    [
        ((429, {"message": "You are being rate limited.", "retry_after": 64.5, "global": False}), 65),
        ((429, "error code: 1015", {"Retry-After": "90"}), 90),
        ((404, "Not found"), 5),
    ],
)
def test_trouble_with_one_address_delays_only_its_own_notice(discord, clock, linked, ben, trouble, seconds):
    paste(ben, discord.address("2"))
    start_game(linked, bots=["sharp"])
    start_game(ben, bots=["sharp"])
    discord.trouble, discord.messages = [trouble], []
    send_after(clock, minutes=2)
    send_after(clock, seconds=seconds - 1)
    assert [message["content"][:5] for message in discord.messages] == ["**Ben"]
    assert not Service.CHAT.fault()
    send_after(clock, seconds=1)
    assert len(discord.messages) == 2


def test_a_message_that_is_never_confirmed_goes_three_times(discord, clock, monkeypatch, linked, ben):
    start_game(linked, ben, turn_seconds=None)
    done = threading.Event()
    monkeypatch.setattr(web, "SECONDS_TO_ANSWER", 0.01)
    monkeypatch.setattr(discord, "answer", lambda *sent: done.wait() and (204, ""))
    for _ in range(4):
        send_after(clock, minutes=15)
    done.set()
    notice = Notice.objects.get(channel="chat", kind="turn")
    assert (notice.state, notice.attempts) == ("failed", 3)
