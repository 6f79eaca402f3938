import pytest
from django.test import Client

from accounts.guests import create_guest
from accounts.models import Service
from accounts.signup import set_address
from games.actions import people, reminders, turning
from games.actions.joining import join_players
from games.chat.polling import LEASE, LostLease, Poller
from games.models import Notice
from games.queries.access import Visitor
from tests.chat.steps import ODD_NAME, PAGE, browser_of, fresh, send_after, start_code
from tests.support.chat import HANG_UP, button_of, telegram_error
from tests.support.games import current, make_member, play_turn, start_game
from tests.support.staff import make_admin
from trashed_site.admin.health import Health

CHAT = 7_000_000_001


@pytest.fixture
def poller(telegram):
    poller = Poller("123456")
    assert poller.take_lease()
    assert poller.poll()
    return poller


@pytest.fixture
def say(telegram, poller):
    """Say something to the bot, and give its reply."""

    def say(text, chat=CHAT, **options):
        telegram.say(chat, text, **options)
        poller.poll()
        return telegram.messages.pop()["text"] if telegram.messages else None

    return say


@pytest.fixture
def gus(say):
    guest = create_guest("Gus")
    assert "You’re set, Gus!" in say(f"/start {start_code(guest)}")
    return fresh(guest)


def test_a_turn_arrives_as_plain_text_with_a_button_that_opens_the_seat(telegram, clock, gus):
    game = start_game(gus, make_member(ODD_NAME, "odd@example.com"), turn_seconds=86400)
    assert current(game).seats[0].gets_reminders
    send_after(clock, seconds=119)
    assert not telegram.messages
    send_after(clock, seconds=1)
    send_after(clock, minutes=20)
    (message,) = telegram.messages
    assert (message["chat_id"], "parse_mode" in message) == (CHAT, False)
    assert f"Gus · Your turn against {ODD_NAME}" in message["text"]
    assert "Play by Tue 5 Jan, 12:00" in message["text"]
    new_phone = Client()
    assert "my-turn" in new_phone.get(button_of(message)["url"], follow=True).text
    assert new_phone.get(PAGE).status_code == 302  # A seat pass gets no start code.


def test_the_bot_speaks_the_players_language_or_else_the_apps(telegram, say, clock, ben):
    assert "Telegram" in (help_text := say("hello", language="hy-AM"))
    assert "To hear" not in help_text
    ani = make_member("Ani", language="hy", language_chosen=True)
    assert "You’re set" not in say(f"/start {start_code(ani)}")
    start_game(ani, ben)
    send_after(clock, minutes=2)
    assert "Your turn" not in telegram.messages[0]["text"]
    assert button_of(telegram.messages[0])["text"] != "Play now"


def test_a_site_at_home_puts_the_link_in_the_text(telegram, clock, settings, gus, ben):
    settings.SITE_URL = "http://localhost:8000"
    start_game(gus, ben)
    send_after(clock, minutes=2)
    assert "http://localhost:8000/link/seat/" in telegram.messages[0]["text"]


def test_a_start_code_works_once_and_only_in_a_private_chat(say, ani):
    code = start_code(ani)
    assert say(f"/start@cards_bot {code}", chat=-5, kind="group") is None
    assert not fresh(ani).has_chat
    assert "You’re set" in say(f"/start {code}")
    assert "You’re set" in say(f"/start {code}")  # A double tap.
    assert "used already" in say(f"/start {code}", chat=8)
    assert "stopped" in say("/STOP")
    assert "used already" in say(f"/start {code}")
    assert not fresh(ani).chat_app


def test_old_and_wrong_start_codes_link_nobody(say, clock, ani, ben):
    code = start_code(ani)
    for wrong in (f"{ben.pk}-{code.partition('-')[2]}", code[:-1], "9" * 64, "1-1-\x00", "²-²-²"):
        assert "too old" in say(f"/start {wrong}")
    clock.shift(15 * 60)
    assert "too old" in say(f"/start {code}")
    assert not fresh(ani).has_chat
    assert not fresh(ben).has_chat


def test_a_family_shares_a_chat_and_stop_ends_it_for_all(say, gus, ani):
    assert "You’re set, Gus and Ani!" in say(f"/start {start_code(ani)}")
    say("/stop")
    assert not fresh(ani).has_chat
    assert not fresh(gus).has_chat


@pytest.mark.parametrize("is_polled", [True, False])
def test_blocking_the_bot_ends_the_chat_and_is_no_fault_of_the_site(
    telegram, poller, clock, gus, ben, is_polled
):
    start_game(gus, ben)
    telegram.block(CHAT)
    if is_polled:
        poller.poll()
    send_after(clock, minutes=2)
    assert not fresh(gus).gets_reminders
    assert Notice.objects.get(channel="chat", kind="turn").state == "unwanted"
    assert not Service.TELEGRAM.fault()


def new_address(user):
    for address in ("first@example.com", "second@example.com"):
        reminders.confirm_address(user=user, address=address)


@pytest.mark.parametrize(
    "revoke",
    [
        lambda user: browser_of(user).post("/settings/sign-out-everywhere/"),
        lambda user: people.ban(user=user),
        new_address,
    ],
    ids=["signing out everywhere", "a ban", "a new address"],
)
def test_whatever_revokes_passes_unlinks_and_voids_codes(telegram, say, clock, ani, ben, revoke):
    say(f"/start {start_code(ani)}")
    start_game(ani, ben)
    code = start_code(ben)
    revoke(fresh(ani))
    send_after(clock, minutes=2)
    assert (telegram.messages, fresh(ani).chat_address) == ([], "")
    revoke(fresh(ben))
    assert "too old" in say(f"/start {code}")


@pytest.mark.parametrize("earlier_address", ["", "gus@example.com", "old@example.com"])
def test_the_button_of_a_waiting_turn_outlives_signing_up_but_not_the_chat(
    telegram, clock, gus, ben, earlier_address
):
    reminders.confirm_address(user=gus, address=earlier_address)
    game = start_game(gus, ben)
    send_after(clock, minutes=2)
    link = button_of(telegram.messages[-1])["url"]
    set_address(fresh(gus), "gus@example.com")
    assert Client().get(link).url == game.get_absolute_url()
    browser_of(fresh(gus)).post(PAGE, {"do": "no_chat"})
    assert Client().get(link).status_code == 410


def test_a_guest_keeps_the_chat_with_a_first_address_and_on_signing_up(gus):
    reminders.confirm_address(user=gus, address="gus@example.com")
    set_address(gus, "gus@example.com")
    assert fresh(gus).has_chat
    set_address(gus, "new@example.com")
    assert not fresh(gus).has_chat


def test_a_guest_who_proves_to_be_a_lost_one_keeps_the_chat(telegram, say, clock, ben):
    lost, gus = create_guest("Gus"), create_guest("Gus")
    say(f"/start {start_code(gus)}")
    start_game(gus, ben)
    join_players(one=gus, other=lost)
    send_after(clock, minutes=2)
    assert (fresh(lost).has_chat, telegram.messages[-1]["chat_id"]) == (True, CHAT)
    assert "Your turn against Ben" in telegram.messages[-1]["text"]


def test_a_member_who_takes_a_guests_games_is_told_that_the_chat_has_ended(gus, ani, ben):
    start_game(gus, ben)
    join_players(one=gus, other=ani)
    client = browser_of(ani)
    assert "We can’t tell you in Telegram any more." in client.get("/games/").text
    client.post(PAGE, {"do": "no_chat"})
    assert "Telegram" not in client.get("/games/").text


def test_a_link_belongs_to_one_bot_and_one_secret_key(settings, gus):
    settings.TRASHED_TELEGRAM_TOKEN = "123456:renewed"
    assert gus.has_chat
    for settings.TRASHED_TELEGRAM_TOKEN in ("", "99:another"):
        assert gus.lost_chat
    settings.TRASHED_TELEGRAM_TOKEN, settings.SECRET_KEY = "123456:renewed", "another"
    assert gus.lost_chat


@pytest.mark.parametrize(
    ("has_seen", "subjects"), [(False, ["Your turn", "Reminder:"]), (True, ["Reminder:"])]
)
def test_linking_brings_what_is_owed_for_a_waiting_turn(telegram, say, clock, ben, has_seen, subjects):
    guest = create_guest("Gus")
    game = start_game(guest, ben, turn_seconds=3600)
    if has_seen:
        turning.saw_turn(game.id, Visitor(guest.pk), 1)
    for _ in range(2):
        say("/stop")
        say(f"/start {start_code(guest)}")
    send_after(clock, minutes=2)
    send_after(clock, minutes=43)
    assert [message["text"].removeprefix("Gus · ")[:9] for message in telegram.messages] == subjects


def test_retry_after_holds_back_everything_for_that_long(telegram, clock, gus, ben):
    start_game(gus, ben)
    start_game(gus, ben)
    telegram.trouble = [telegram_error(429, "Too Many Requests: retry after 40", retry_after=40)]
    telegram.paths.clear()
    send_after(clock, minutes=2)
    reminders.choices_changed(user=gus)
    send_after(clock, seconds=39)
    assert (len(telegram.paths), Service.TELEGRAM.fault()) == (1, None)
    send_after(clock, seconds=1)
    assert len(telegram.messages) == 2


@pytest.mark.parametrize(
    "trouble",
    [
        HANG_UP,
        (502, "<html>"),
        (403, "A firewall"),
        (200, "A hotel’s page"),
        telegram_error(401, "Unauthorized"),
    ],
)
def test_after_an_outage_what_is_still_true_goes_once(telegram, clock, gus, ben, cleo, trouble):
    start_game(gus, ben)
    played = start_game(gus, cleo)
    telegram.trouble = [trouble] * 2
    send_after(clock, minutes=2)
    assert "plum" not in Service.TELEGRAM.fault().cause + str(list(Notice.objects.values("last_error")))
    play_turn(played)
    telegram.trouble = []
    for _ in range(2):
        send_after(clock, minutes=15)
    assert [message["text"].split("\n")[0] for message in telegram.messages] == [
        "Gus · Your turn against Ben"
    ]
    assert not Service.TELEGRAM.fault()


def test_a_reply_waits_out_an_outage(telegram, poller, say, ani):
    telegram.trouble = [(502, "")]
    assert say(f"/start {start_code(ani)}") is None
    poller.poll()
    assert "You’re set" in telegram.messages[0]["text"]


def test_one_poller_at_a_time_and_the_next_repeats_nothing(telegram, poller, clock, gus):
    telegram.say(CHAT, "/stop")
    poller.poll()
    telegram.say(CHAT, f"/start {start_code(gus)}")
    poller.poll()
    second = Poller("123456")
    assert not second.take_lease()
    clock.shift(LEASE)
    assert second.take_lease()
    with pytest.raises(LostLease):
        poller.poll()
    second.poll()
    assert (len(telegram.messages), fresh(gus).has_chat) == (2, True)

    telegram.next_id = 3  # As after a quiet week.
    telegram.say(CHAT, "/stop")
    second.poll()
    assert not fresh(gus).has_chat


def test_odd_updates_hold_up_no_others(telegram, say):
    telegram.update(message={"chat": {"id": CHAT, "type": "private"}, "sticker": {}})
    telegram.update(poll={})
    telegram.update(message={"chat": {"id": CHAT, "type": "private"}, "text": "", "from": None})
    assert "To hear about your games" in say("/start")


def test_a_failing_poll_shows_until_one_works(telegram, poller, monkeypatch, ben):
    with monkeypatch.context() as patch:
        patch.setattr(
            telegram, "get_updates", lambda sent: telegram_error(409, "Conflict: webhook is active")
        )
        assert not poller.poll()
    (worry,) = [worry for worry in Health().worries() if worry.fault]
    assert "Conflict: webhook is active" in worry.fault.cause
    assert ("another program" in worry.cure, worry.url) == (True, "/admin/setup/#telegram")
    assert poller.poll()
    assert not Service.TELEGRAM.fault()


def test_the_set_up_page_tests_a_token_and_never_shows_it(telegram, changeable_settings, settings):
    settings.TRASHED_TELEGRAM_TOKEN = ""
    admin = browser_of(make_admin("Olga"))

    def press(**fields):
        data = {"step": "telegram"} | {f"telegram-{name}": value for name, value in fields.items()}
        page = admin.post("/admin/setup/", data, follow=True, headers={"host": "localhost"}).text
        assert "plum" not in page
        return page

    assert "Paste the token" in press()
    assert "That is no bot token" in press(token="plum")
    assert "401 Unauthorized" in press(token="123456:plum-mistyped")
    assert not changeable_settings.exists()
    assert "Saved. Telegram knows the bot as @cards_bot" in press(token=f"HTTP API: {telegram.token} Keep it")
    assert telegram.token in changeable_settings.read_text()
    assert "Telegram knows the bot" in press()
    assert "t.me/cards_bot" in admin.get(PAGE, headers={"host": "localhost"}).text
    assert "Telegram is off" in press(off="on")
    assert "t.me/" not in admin.get(PAGE, headers={"host": "localhost"}).text
