"""Each way of breaking mail or backups turns the front page red, and its stated cure turns it green."""

import errno
import gzip
import html
import json
import os
import re
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from accounts.models import Service
from games.models import Game, Pulse
from games.models.notice import Channel, Notice
from games.notices.sending import send_due
from tests.support.environment import free_port
from tests.support.games import make_member, play_turn, run_sweep
from tests.support.staff import text_of
from trashed_site.backup.tasks import daily_backup

GREEN = "Yes, all is well"


@pytest.fixture
def front_page(as_admin, settings, tmp_path):
    settings.TRASHED_BACKUP_DIR, settings.SITE_URL = tmp_path / "backups", "https://cards.example.org"

    def read():
        run_sweep()
        return text_of(as_admin.get("/admin/"))

    return read


def mail_state():
    return Client().get("/healthz").json()["mail"]


def stop_the_server(smtp, settings):
    settings.EMAIL_PORT = free_port()
    return "refused"


def give_a_wrong_password(smtp, settings):
    smtp.offer_sign_in()
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "cards", "plum-jam"
    return "535"


def ask_for_tls_that_is_not_there(smtp, settings):
    settings.EMAIL_USE_TLS = True
    return "STARTTLS"


def refuse_the_sender(smtp, settings):
    smtp.sender_refusal = "553 5.7.1 Sender address rejected"
    return "Sender address rejected"


def refuse_to_relay(smtp, settings):
    smtp.refusals = dict.fromkeys(["olga@example.com", "ben@example.com"], "554 5.7.1 Relay access denied")
    return "Relay access denied"


def use_up_the_quota(smtp, settings):
    smtp.text_refusal = "550 5.4.5 Daily user sending limit exceeded"
    return "sending limit"


def mend(smtp, settings):
    settings.EMAIL_PORT, settings.EMAIL_USE_TLS = smtp.port, False
    settings.EMAIL_HOST_USER = settings.EMAIL_HOST_PASSWORD = ""
    smtp.refusals, smtp.sender_refusal, smtp.text_refusal = {}, None, None


def send_a_code(as_admin, game):
    Client().post("/accounts/login/", {"login": "olga@example.com"})


def send_a_test_mail(as_admin, game):
    as_admin.post("/admin/test-mail/", {"address": "olga@example.com"})


def send_a_turn_mail(as_admin, game):
    play_turn(game)
    Notice.objects.filter(kind="turn").update(
        due_at=timezone.now(), created_at=game.created_at.replace(year=2020)
    )
    send_due(Channel.MAIL)


@pytest.mark.parametrize(
    "break_mail",
    [
        stop_the_server,
        give_a_wrong_password,
        ask_for_tls_that_is_not_there,
        refuse_the_sender,
        refuse_to_relay,
        use_up_the_quota,
    ],
)
def test_broken_mail_is_red_until_a_mail_is_sent(front_page, as_admin, game, smtp, settings, break_mail):
    assert GREEN in front_page()
    for send in (send_a_code, send_a_test_mail, send_a_turn_mail):
        cause = break_mail(smtp, settings)
        send(as_admin, game)
        page = front_page()
        assert ("Mail is failing" in page, GREEN in page, mail_state()) == (True, False, "failing"), send
        assert cause in page
        assert "plum-jam" not in page

        mend(smtp, settings)
        assert "Mail is failing" in front_page()
        send_a_test_mail(as_admin, game)
        assert (GREEN in front_page(), mail_state()) == (True, "ok"), send


@pytest.mark.parametrize("reply", ["550 5.1.1 No such user", "452 4.2.2 Mailbox full"])
def test_one_recipients_trouble_is_not_the_sites(front_page, as_admin, game, smtp, reply):
    smtp.refusals = dict.fromkeys(["olga@example.com", "ben@example.com"], reply)
    for send in (send_a_code, send_a_test_mail, send_a_turn_mail):
        send(as_admin, game)
        assert ("Mail is failing" in front_page(), mail_state()) == (False, "ok"), send
    assert Notice.objects.exclude(last_error="").exists()


@pytest.mark.parametrize("service", Service)
def test_any_failing_service_is_told_with_its_cause(front_page, service):
    make_member("Ani", has_push=True, chat_app="ntfy", chat_address="https://ntfy.example.org/topic")
    service.note_failure("It <b>broke</b>")
    assert (GREEN in front_page(), "It <b>broke</b>" in front_page()) == (False, True)
    service.note_success()
    assert GREEN in front_page()


def put_a_file_where_the_folder_goes(folder, monkeypatch):
    folder.touch()
    return folder.unlink


def garble_what_is_written(folder, monkeypatch):
    monkeypatch.setattr(
        "os.fsync", lambda handle: os.pwrite(handle, bytes(16), os.fstat(handle).st_size // 2)
    )
    return monkeypatch.undo


def fill_the_disk(folder, monkeypatch):
    def no_room(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", no_room)
    return monkeypatch.undo


@pytest.mark.django_db(transaction=True)
def test_broken_backups_are_red_until_one_is_made(front_page, as_admin, settings, tmp_path, monkeypatch):
    for break_backups in (
        put_a_file_where_the_folder_goes,
        garble_what_is_written,
        fill_the_disk,
    ):
        folder = settings.TRASHED_BACKUP_DIR = tmp_path / break_backups.__name__
        undo = break_backups(folder, monkeypatch)
        daily_backup()
        assert ("Backups are failing" in front_page(), GREEN in front_page()) == (True, False), folder
        assert "A backup was made" not in text_of(as_admin.post("/admin/make-backup/", follow=True))
        assert "Backups are failing" in front_page()
        undo()
        assert "A backup was made" in text_of(as_admin.post("/admin/make-backup/", follow=True))
        assert GREEN in front_page()

    with gzip.open(next(folder.glob("*.backup"))) as backup:  # It was made while the fault still stood.
        tables = [table[0] for table in json.loads(next(backup))["tables"]]
    assert ("accounts.user" in tables, "accounts.servicefault" in tables) == (True, False)


@pytest.mark.django_db(transaction=True)
def test_the_daily_backup_and_the_command_do_not_hide_each_others_failure(front_page, settings, tmp_path):
    settings.TRASHED_BACKUP_DIR.touch()
    daily_backup()
    call_command("backup", tmp_path / "site.backup", verbosity=0)
    assert "Backups are failing" in front_page()

    settings.TRASHED_BACKUP_DIR.unlink()
    with pytest.raises(CommandError):
        call_command("backup", tmp_path / "missing" / "site.backup", verbosity=0)
    daily_backup()
    page = front_page()
    assert ("“trashed backup” failed" in page, "Backups are failing" in page) == (True, False)
    call_command("backup", tmp_path / "site.backup", verbosity=0)
    assert GREEN in front_page()


def test_a_moderator_is_offered_only_what_they_may_open(front_page, as_moderator, settings, game):
    for service in Service:
        service.note_failure("It broke.")
    settings.MAIL_IS_PRINTED = True
    Game.objects.update(due_at=timezone.now() - timedelta(minutes=1))
    Pulse.objects.update_or_create(pk=1, defaults={"sweep_at": timezone.now()})
    page = as_moderator.get("/admin/")
    assert "An admin can see to this" in page.text
    assert "Show them" in page.text
    links = set(re.findall(r'href="(/admin/[^"#]*)', page.text))
    assert links
    for link in links:
        assert as_moderator.get(html.unescape(link)).status_code == 200, link
