import gzip
import json
import os
from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from accounts.models import SiteSettings, User
from games.models import Game, Move
from tests.support.games import current, play_turn, start_game
from tests.support.threads import at_once
from trashed_site import data_folder
from trashed_site.backup import write
from trashed_site.backup.automatic import copy_before_migrating
from trashed_site.backup.tasks import daily_backup

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def game(ani, ben):
    return play_turn(start_game(ani, ben))


@pytest.fixture
def backup(game, tmp_path):
    call_command("backup", tmp_path / "site.backup")
    return tmp_path / "site.backup"


def empty_the_site():
    Game.objects.all().delete()
    User.objects.all().delete()


def rewritten(change):
    """Damage inside a file whose gzip is sound."""

    def damage(data):
        header, *rows = gzip.decompress(data).splitlines(keepends=True)
        header, rows = change(json.loads(header), rows)
        return gzip.compress(json.dumps(header, separators=(",", ":")).encode() + b"\n" + b"".join(rows))

    return damage


def without_the_players(header, rows):
    start = 0
    for table in header["tables"]:
        if table[0] == "accounts.user":
            del rows[start : start + table[2]]
            table[2] = 0
        start += table[2]
    return header, rows


def test_a_move_during_a_backup_is_not_held_up_and_not_half_copied(game, tmp_path, monkeypatch):
    to_line = write.to_line

    def move_after_the_first_row(row):
        monkeypatch.setattr(write, "to_line", to_line)
        at_once(lambda: play_turn(game))
        return to_line(row)

    saved = list(Game.objects.values()), list(Move.objects.order_by("pk").values())
    monkeypatch.setattr(write, "to_line", move_after_the_first_row)
    call_command("backup", tmp_path / "site.backup")
    assert current(game).version > game.version

    empty_the_site()
    call_command("restore", tmp_path / "site.backup")
    assert (list(Game.objects.values()), list(Move.objects.order_by("pk").values())) == saved


def test_a_backup_is_its_owners_alone_and_shows_progress(capsys, backup):
    assert backup.stat().st_mode & 0o777 == 0o600
    assert list(backup.parent.iterdir()) == [backup]
    assert "100%" in capsys.readouterr().err


def test_a_backup_after_a_mistake_keeps_the_one_before(backup):
    good, kept = backup.read_bytes(), backup.with_name("site.backup.previous")
    empty_the_site()
    assert "Saved" in call_command("backup", backup)
    assert (kept.read_bytes(), backup.read_bytes() == good) == (good, False)
    backup.write_bytes(good[:-9])
    call_command("backup", backup)
    assert kept.read_bytes() == good


def test_a_failed_backup_leaves_the_earlier_one(backup, monkeypatch):
    def disk_is_full(row):
        raise OSError(28, "No space left on device")

    before = backup.read_bytes()
    monkeypatch.setattr(write, "to_line", disk_is_full)
    with pytest.raises(CommandError, match="No space left"):
        call_command("backup", backup)
    assert (backup.read_bytes(), list(backup.parent.iterdir())) == (before, [backup])


def test_a_backup_replaces_no_other_file_and_is_never_served(tmp_path, settings):
    (tmp_path / "letter").write_text("Dear Ani")
    for path, cause in [
        (tmp_path / "letter", "is not a backup"),
        (tmp_path, "is not a backup"),
        (tmp_path / "nowhere/site.backup", "No such file"),
        (settings.STATIC_ROOT / "site.backup", "anyone can download"),
    ]:
        with pytest.raises(CommandError, match=cause):
            call_command("backup", path)
    assert (tmp_path / "letter").read_text() == "Dear Ani"


def test_a_site_that_is_not_empty_is_refused(backup, game):
    moved_on = play_turn(game)
    with pytest.raises(CommandError, match="not empty"):
        call_command("restore", backup)
    assert current(game) == moved_on


QUICKLY_SEEN = [
    (lambda data: b"", "not a Trashed backup"),
    (lambda data: b"SQLite format 3\0", "not a Trashed backup"),
    (lambda data: data[: len(data) // 2], "damaged"),
    (lambda data: data[:-1], "damaged"),
    (lambda data: data[:-40] + bytes([data[-40] ^ 1]) + data[-39:], "damaged"),
    (rewritten(lambda header, rows: (header | {"format": "trashed-backup/2"}, rows)), "newer release"),
    (rewritten(lambda header, rows: (header | {"migrations": [["games", "9999_x"]]}, rows)), "newer release"),
    (rewritten(lambda header, rows: (header, rows[:-1])), "damaged"),
    (rewritten(lambda header, rows: (header, [*rows, rows[-1]])), "damaged"),
]
SEEN_WHILE_LOADING = [
    (rewritten(lambda header, rows: (header, [*rows[:-1], b"[]\n"])), "damaged"),
    (rewritten(without_the_players), "do not fit"),
]


@pytest.mark.parametrize("cases", [QUICKLY_SEEN, pytest.param(SEEN_WHILE_LOADING, marks=pytest.mark.slow)])
def test_a_bad_backup_is_refused_in_one_line_with_nothing_changed(backup, cases, settings):
    whole = backup.read_bytes()
    empty_the_site()
    SiteSettings.objects.create(pk=1, name="Before")
    settings.SECRET_KEY = "not the backup's"
    before = data_folder.read(data_folder.SECRET_KEY), connection.introspection.table_names()
    for damage, cause in cases:
        backup.write_bytes(damage(whole))
        with pytest.raises(CommandError, match=f"^.*{cause}.*Nothing was changed.$"):
            call_command("restore", backup)
        assert (data_folder.read(data_folder.SECRET_KEY), connection.introspection.table_names()) == before
        assert (SiteSettings.load().name, User.objects.count()) == ("Before", 0)


@pytest.fixture
def folder(settings, tmp_path):
    settings.TRASHED_BACKUP_DIR = tmp_path / "kept"
    return settings.TRASHED_BACKUP_DIR


def test_a_week_of_daily_backups_is_kept(ani, folder, time_machine):
    time_machine.move_to(datetime(2030, 1, 20, tzinfo=UTC))
    upgrade = copy_before_migrating()
    for name in [*(f"daily-2030-01-{day}.backup" for day in range(10, 20)), "daily-mine.backup"]:
        (folder / name).touch()
    (draft := folder / ".daily-2030-01-19.backup.x.unfinished").touch()
    os.utime(draft, (0, 0))

    daily_backup()
    made = (folder / "daily-2030-01-20.backup").stat()
    time_machine.shift(timedelta(hours=1))
    daily_backup()

    assert (folder / "daily-2030-01-20.backup").stat().st_ino == made.st_ino
    week = {"index.json", *(f"daily-2030-01-{day}.backup" for day in range(14, 21))}
    assert {path.name for path in folder.iterdir()} == {*week, "daily-mine.backup", upgrade.name}


def test_an_empty_site_pushes_no_backup_out(folder):
    daily_backup()
    assert not folder.exists()


def test_a_daily_backup_that_fails_names_the_setting(ani, folder, caplog):
    folder.touch()
    daily_backup()
    assert "TRASHED_BACKUP_DIR: cannot write" in caplog.text
