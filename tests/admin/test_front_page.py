from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from accounts.models import Service
from games.models import Game, Pulse
from games.queries.activity import turns_a_day
from tests.support.games import play_turn, run_sweep, start_game
from tests.support.staff import text_of


@pytest.fixture
def front_page(as_admin, settings, tmp_path, time_machine, monkeypatch):
    monkeypatch.setenv("TRASHED_DATA_DIR", str(tmp_path))
    time_machine.move_to(timezone.now(), tick=False)
    settings.TRASHED_BACKUP_DIR, settings.SITE_URL = tmp_path, "https://cards.example.org"
    run_sweep()
    return lambda: text_of(as_admin.get("/admin/"))


def test_a_healthy_site_says_so_and_counts_its_games(front_page, game):
    assert "Yes, all is well" in front_page()
    assert "0 waiting 1 playing 0 finished 0 set aside" in front_page()


@pytest.mark.parametrize(
    ("setting", "value", "cure"),
    [
        ("MAIL_IS_PRINTED", True, "Choose one in Set-up"),
        ("TRASHED_RATE_LIMITS", False, "Unset TRASHED_RATE_LIMITS"),
        ("EMAIL_HOST_PASSWORD", "plum-jam", "Choose encryption"),
        ("SITE_URL", "http://127.0.0.1:8000", "--host 0.0.0.0"),
        ("SITE_URL", "http://cards.example.org", "how to get an https address"),
    ],
)
def test_a_doubtful_setting_comes_with_its_cure(front_page, settings, setting, value, cure):
    settings.EMAIL_HOST, settings.IS_ONE_PROCESS = "mail.example.org", True
    assert cure not in front_page()
    setattr(settings, setting, value)
    assert cure in front_page()


def test_a_site_in_several_parts_is_not_told_to_change_settings_in_set_up(front_page, settings):
    settings.SITE_URL, settings.IS_ONE_PROCESS = "http://127.0.0.1:8000", False
    Service.MAIL.note_failure("535 No.")
    page = front_page()
    assert ("set SITE_URL and restart" in page, "set EMAIL_URL and restart" in page) == (True, True)
    assert "--host" not in page


def test_overdue_deadlines_and_a_stopped_sweep_are_told(front_page, game):
    Game.objects.update(due_at=timezone.now() - timedelta(minutes=1))
    assert "Deadlines that are overdue: 1" in front_page()
    Pulse.objects.update(sweep_at=timezone.now() - timedelta(minutes=1))
    assert "The sweep is not running" in front_page()
    assert "all is well." not in front_page()


def test_a_day_without_a_backup_is_told(front_page, olga, tmp_path):
    olga.date_joined -= timedelta(days=2)
    olga.save()
    assert "No backup was made" in front_page()
    (tmp_path / "daily-2030-01-01.backup").touch()
    assert "No backup was made" not in front_page()


def test_turns_are_counted_by_the_readers_days(ani, ben, time_machine):
    time_machine.move_to(datetime(2030, 3, 1, 19, tzinfo=UTC))
    game = play_turn(play_turn(start_game(ani, ben)))
    time_machine.shift(timedelta(hours=2))
    play_turn(game)
    assert turns_a_day(2) == {date(2030, 2, 28): 0, date(2030, 3, 1): 3}
    with timezone.override("Asia/Yerevan"):
        assert turns_a_day(2) == {date(2030, 3, 1): 2, date(2030, 3, 2): 1}


def test_a_test_mail_shows_the_servers_answer(as_admin, smtp):
    def send(address):
        return text_of(as_admin.post("/admin/test-mail/", {"address": address}))

    assert "The mail server took the message" in send("Olga@example.com")
    assert smtp.wait_for(to="olga@example.com")
    smtp.refusals["gone@example.com"] = "550 No <such> box"
    assert "No <such> box" in send("gone@example.com")
    assert "doesn’t look like an email address" in send("olga")
