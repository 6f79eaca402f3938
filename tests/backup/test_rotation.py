"""Which automatic backups are kept, and which one is named when a file is lost."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from trashed_site.backup.automatic import back_up_today
from trashed_site.backup.folder import BackupFolder
from trashed_site.backup.tasks import daily_backup

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def back_up(ani, clock, settings, tmp_path):
    """`back_up(days)` makes a backup on each of the next days, and gives the names of all that are kept."""
    settings.TRASHED_BACKUP_DIR = tmp_path

    def back_up(days):
        for _ in range(days):
            clock.shift(timedelta(days=1))
            daily_backup()
        return [path.stem.removeprefix("daily-") for path in BackupFolder(tmp_path).newest_first()]

    return back_up


def another_database(settings):
    MigrationRecorder(connection).migration_qs.update(applied=timezone.now())


def another_key(settings):
    settings.SECRET_KEY = "started afresh"


@pytest.mark.parametrize("start_afresh", [another_database, another_key])
def test_the_last_good_backup_of_other_data_is_never_rotated_away(back_up, settings, tmp_path, start_afresh):
    back_up(3)
    cut_short = tmp_path / "daily-2027-01-07.backup"
    cut_short.write_bytes(cut_short.read_bytes()[:-9])
    start_afresh(settings)
    daily_backup()
    assert back_up(0)[:2] == ["2027-01-07-2", "2027-01-07"]
    assert back_up(7) == [*(f"2027-01-{day:02}" for day in range(14, 7, -1)), "2027-01-06"]


def test_more_backups_on_one_day_push_out_no_other(back_up):
    week = back_up(7)
    for _ in range(2):
        back_up_today(again=True)
    assert back_up(0) == ["2027-01-11-3", "2027-01-11-2", *week]


def test_a_failing_folder_adds_one_backup_a_day_to_the_data_folder(back_up, tmp_path, monkeypatch):
    monkeypatch.setenv("TRASHED_DATA_DIR", str(tmp_path / "data"))
    (tmp_path / "data").mkdir()
    back_up(1)
    next(tmp_path.glob("*.backup")).unlink()
    for _ in range(3):
        daily_backup()
    assert [path.parent for path in tmp_path.rglob("*.backup")] == [tmp_path / "data/backups"]


def test_backups_from_a_wrong_year_push_out_no_newer_one(back_up, clock, tmp_path):
    back_up(7)
    clock.shift(timedelta(days=-365))
    assert back_up(2)[:3] == ["2026-01-13", "2026-01-12", "2027-01-11"]
    assert BackupFolder(tmp_path).newest_good().name == "daily-2026-01-13.backup"


def test_a_backup_that_was_copied_in_is_judged_by_its_time(back_up, clock, tmp_path, tmp_path_factory):
    back_up(1)
    clock.shift(timedelta(hours=1))
    call_command("backup", elsewhere := tmp_path_factory.mktemp("stick") / "mine.backup")
    elsewhere.rename(tmp_path / "mine.backup")
    assert BackupFolder(tmp_path).newest_good().name == "mine.backup"


def test_the_newest_good_backup_may_be_the_operators_own_whatever_the_clock_said(back_up, clock, tmp_path):
    back_up(1)
    clock.shift(timedelta(days=-3))
    call_command("backup", tmp_path / "mine.backup")
    assert BackupFolder(tmp_path).newest_good().name == "mine.backup"
    back_up(1)
    assert BackupFolder(tmp_path).newest_good().name == "daily-2027-01-03.backup"
    (tmp_path / "daily-2027-01-03.backup").write_bytes(b"")
    assert BackupFolder(tmp_path).newest_good().name == "mine.backup"
