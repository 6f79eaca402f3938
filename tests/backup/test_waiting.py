"""What a start makes of the settings that it finds, and when the wait for them ends."""

import re
from datetime import timedelta

import pytest
from django.core.management import call_command

from accounts.models import Service, User
from accounts.models.chat import ChatApp
from accounts.models.site_settings import KeptSetting
from games import tasks
from games.actions import sweep
from games.actions.moderation.log import log
from games.models import Game, Notice, Pulse
from games.queries.paused import all_clocks_paused, awaited_settings
from tests.support.environment import ROOT
from tests.support.games import current, run_sweep, start_game
from tests.support.staff import ask, make_admin, text_of
from trashed_site import data_folder, environment, losses
from trashed_site.backup import plain_settings
from trashed_site.backup.format import Header
from trashed_site.backup.kept_settings import check_at_start, resume_after_restore

MAIL = "smtp+tls://cards:plum-jam@mail.example.org:587"
TOKEN = "123456:plum-jam"


@pytest.fixture(autouse=True)
def file(db, monkeypatch, tmp_path):
    monkeypatch.setenv("TRASHED_DATA_DIR", str(tmp_path))
    for name in plain_settings.KEPT:
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "settings.env"


@pytest.fixture
def start(file, settings, monkeypatch):
    """`start(**variables)` does with these in the environment what a start does."""

    def start(**variables):
        with monkeypatch.context() as patch:
            for name, value in variables.items():
                patch.setenv(name, value)
            losses.bring_back_settings(
                dict(KeptSetting.objects.filter(source="file").values_list("name", "value"))
            )
            settings.MAIL_IS_PRINTED = not environment.is_set("EMAIL_URL")
            settings.SITE_URL_IS_SET = environment.is_set("SITE_URL")
            settings.TRASHED_TELEGRAM_TOKEN = environment.text_of("TRASHED_TELEGRAM_TOKEN")
            check_at_start()
        tasks.sweep_notices()

    return start


@pytest.fixture
def as_admin(client):
    client.force_login(make_admin("Olga"))
    return client


def test_every_setting_is_either_kept_or_never_kept():
    documented = re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs/operators/settings.md").read_text(), re.M)
    assert sorted(documented) == sorted([*plain_settings.KEPT, *plain_settings.NEVER_KEPT])


@pytest.mark.parametrize(
    ("url", "kept", "comes_back"),
    [
        ("smtp://localhost:25", "smtp://localhost:25", True),
        ("smtp+ssl://a%40b.org:plum@jam@[::1]:465", "smtp+ssl://a%40b.org@[::1]:465", False),
        ("smtp+tls://plum-jam:plum-jam@mail.example.org", "smtp+tls://@mail.example.org", False),
    ],
)
def test_no_password_or_token_is_kept(file, url, kept, comes_back):
    file.write_text(f"EMAIL_URL={url}\nTRASHED_TELEGRAM_TOKEN={TOKEN}\nREDIS_URL=redis://:plum@localhost")
    values = plain_settings.in_force()
    assert values == {"EMAIL_URL": kept, "TRASHED_TELEGRAM_TOKEN": ""}
    file.unlink()
    assert plain_settings.write_back(values) == (["EMAIL_URL"] if comes_back else [])


def test_a_site_that_never_had_mail_or_an_address_waits_for_nothing(start, file):
    file.write_text("TRASHED_MAIL_DELAY=5")
    start()
    file.write_text("")
    start()
    assert (environment.saved(), all_clocks_paused()) == ({"TRASHED_MAIL_DELAY": "5"}, False)


def test_a_line_that_was_taken_out_stays_out(start, file):
    file.write_text(f"EMAIL_URL={MAIL}\nSITE_URL=https://cards.example.org")
    start()
    file.write_text("# Nothing")
    start()
    kept = KeptSetting.objects.exclude(source=KeptSetting.Source.SITE)
    assert (environment.saved(), all_clocks_paused(), kept.count()) == ({}, False, 0)


def test_a_forgotten_variable_costs_no_turn_and_no_notice(start, clock, smtp, ani, ben):
    start(EMAIL_URL=smtp.url)
    run_sweep()
    game = start_game(ani, ben, turn_seconds=600)
    clock.shift(timedelta(hours=1))
    start()
    for _ in range(3):
        clock.shift(timedelta(hours=1))
        sweep.note_web_alive()
        for task in (tasks.sweep, tasks.sweep_notices):
            task()
    assert (smtp.messages, Notice.objects.exclude(state="waiting").count()) == ([], 0)

    start(EMAIL_URL=smtp.url)
    assert (current(game).version, current(game).deadline) == (0, game.deadline + timedelta(hours=4))
    assert smtp.find(subject="Your turn")


def test_mail_is_awaited_until_its_server_answers_and_is_tried_ever_more_rarely(start, clock, smtp):
    start(EMAIL_URL=smtp.url)
    start()
    smtp.stop()
    start(EMAIL_URL=smtp.url)
    tries = set()
    for _ in range(40):
        tasks.sweep_notices()
        tries.add(Service.MAIL.fault().latest_at)
        clock.shift(2)
    assert (len(tries), all_clocks_paused()) == (4, True)
    smtp.start()
    clock.shift(60)
    tasks.sweep_notices()
    assert (Service.MAIL.fault(), all_clocks_paused()) == (None, False)


def test_the_operators_own_pause_outlasts_the_wait(start, smtp):
    start(EMAIL_URL=smtp.url)
    sweep.set_clocks_paused(paused=True)
    start()
    assert awaited_settings() == ["EMAIL_URL"]
    start(EMAIL_URL=smtp.url)
    assert (awaited_settings(), all_clocks_paused()) == ([], True)


def test_going_on_without_an_address_ends_the_asking(start, as_admin):
    start(SITE_URL="https://cards.example.org")
    start()
    assert "has lost its address, https://cards.example.org" in text_of(as_admin.get("/admin/"))
    assert "lost its address" not in ask(as_admin, "/admin/resume-clocks/")()
    start()
    assert not all_clocks_paused()


@pytest.mark.parametrize("is_in_use", [False, True])
def test_a_lost_token_is_asked_for_and_awaited_if_a_player_is_told_there(
    start, file, as_admin, ani, is_in_use
):
    if is_in_use:
        User.objects.filter(pk=ani.pk).update(chat_app=ChatApp.TELEGRAM, chat_address="bot:1")
    file.write_text(f"TRASHED_TELEGRAM_TOKEN={TOKEN}")
    start()
    file.unlink()
    start()
    assert "bot’s token again" in text_of(as_admin.get("/admin/"))
    assert all_clocks_paused() == is_in_use


def test_an_older_backup_tells_of_its_address_and_mail(file):
    Pulse.objects.create(pk=1, address="https://cards.example.org")
    log(make_admin("Olga"), Pulse.load(), "Changed EMAIL_URL, DEFAULT_FROM_EMAIL on the Set-up page.")
    resume_after_restore(Header(made_at="", secret_key="", migrations=[], tables=[]))
    assert environment.saved() == {"SITE_URL": "https://cards.example.org"}
    assert (sorted(awaited_settings()), all_clocks_paused()) == (["EMAIL_URL", "SITE_URL"], True)


@pytest.mark.django_db(transaction=True)
def test_a_backup_made_during_the_wait_still_knows_what_is_lacking(start, ani, tmp_path):
    start(EMAIL_URL=MAIL)
    start()
    call_command("backup", tmp_path / "site.backup", verbosity=0)
    for model in (Game, User, KeptSetting, Pulse):
        model.objects.all().delete()
    call_command("restore", tmp_path / "site.backup", verbosity=0)
    assert KeptSetting.lost() == {"EMAIL_URL": "smtp+tls://cards@mail.example.org:587"}
    assert (awaited_settings(), data_folder.read(data_folder.RESTORING)) == (["EMAIL_URL"], "")
