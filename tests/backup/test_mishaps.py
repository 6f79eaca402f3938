"""The installed command, through an unplugged or full disk, a failed upgrade and a killed restore."""

import json
import resource
import shutil
import sqlite3
import subprocess
from contextlib import closing, suppress

import psutil
import pytest

from tests.support.environment import ROOT, wait_until
from tests.support.losses import DATABASE, delete_database, refusal_of, restore_command
from tests.support.remote_admin import RemoteAdmin
from trashed_site.backup.files import checked_header

pytestmark = [pytest.mark.process, pytest.mark.timeout(900)]

RELEASE = ROOT / "tests/backup/releases/0.1.0"


def backups(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.backup")}


def test_backups_follow_a_disk_that_is_unplugged_and_none_replaces_another(new_site, tmp_path):
    site, disk, unplugged = new_site("sqlite").start(), tmp_path / "disk", tmp_path / "unplugged"
    admin, chosen, inner = RemoteAdmin(site), disk / "backups", site.data_dir / "backups"
    admin.set_up("backups", folder=str(chosen))
    admin.get("/admin/setup/")
    before_the_mistake = backups(chosen)
    assert "A backup was made" in admin.post("/admin/make-backup/")
    assert backups(chosen).items() > before_the_mistake.items()

    disk.rename(unplugged)
    assert "Is its disk unplugged?" in admin.front_page()
    assert "Plug it in" in admin.set_up("backups")
    site.stop()
    site.run("adduser", "Ani")
    shutil.rmtree(inner, ignore_errors=True)
    site.start()
    [meanwhile] = wait_until(lambda: backups(inner), "a backup in the data folder")
    assert not disk.exists()
    chosen.mkdir(parents=True)  # As a mount point stays behind.
    page = admin.post("/admin/make-backup/")
    assert ("Backups are failing" in page, f"backups go to {inner}" in page) == (True, True)
    [newest] = backups(inner).keys() - {meanwhile}
    assert list(chosen.iterdir()) == []

    site.stop()
    delete_database(site.data_dir)
    assert "plug it in and start again" in refusal_of(site)
    shutil.rmtree(disk)
    unplugged.rename(disk)
    assert f"The newest good backup is {inner / newest}," in refusal_of(site)
    shutil.rmtree(inner)
    (site.data_dir / "settings.env").unlink()
    assert f"The newest good backup is {chosen}/daily-" in refusal_of(site)


def test_a_trial_of_an_old_backup_is_not_offered_as_the_sites_newest(new_site, tmp_path):
    disk, old = tmp_path / "disk", tmp_path / "old.backup"
    site = new_site("sqlite", TRASHED_BACKUP_DIR=str(disk))
    site.run("adduser", "Ani")
    site.run("backup", old)
    site.run("adduser", "Ben")
    site.start()
    [own] = wait_until(lambda: (disk / "index.json").exists() and backups(disk), "the site's backup")
    site.stop()
    assert "leaked" not in site.output

    trial = new_site("sqlite", TRASHED_BACKUP_DIR=str(disk))
    trial.run("restore", old)
    trial.start()
    wait_until(lambda: len(json.loads((disk / "index.json").read_text())) == 2, "the trial's backup")
    trial.stop()
    delete_database(site.data_dir)
    assert f"The newest good backup is {disk / own}," in refusal_of(site)


def test_set_up_saves_no_folder_that_cannot_take_a_whole_backup(new_site, tmp_path):
    site = new_site("sqlite").start()
    admin = RemoteAdmin(site)
    admin.front_page()

    def limit_files_to(size):
        """As on a full disk, an empty file can still be made."""
        for process in site.family():
            with suppress(psutil.NoSuchProcess):
                process.rlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    limit_files_to(100)
    page = admin.set_up("backups", folder=str(tmp_path / "full"))
    limit_files_to(resource.RLIM_INFINITY)
    assert f"Cannot write {tmp_path}/full/daily-" in page
    assert (list(tmp_path.glob("full/*")), (site.data_dir / "settings.env").exists()) == ([], False)
    assert "Backups are failing" not in admin.front_page()


def test_the_copy_from_before_an_upgrade_outlasts_its_failed_tries(new_site):
    site = new_site("sqlite", SECRET_KEY="any")
    site.data_dir.mkdir()
    shutil.copy(RELEASE / DATABASE, site.data_dir)
    released = sorted(site.sql("SELECT app, name FROM django_migrations"))
    site.sql("CREATE TABLE games_telegrambot (in_the_way)")  # Some migrations go through, and one fails.
    for _ in range(5):
        assert "could not be brought up to this release" in refusal_of(site)
    copies = list(site.data_dir.glob("backups/before-upgrade-*"))
    [original] = [copy for copy in copies if checked_header(copy).migrations == released]
    assert len(copies) == 4

    site.sql("DROP TABLE games_telegrambot")
    assert f"A copy from before is in {original}" in site.start().output
    assert (original.exists(), (site.data_dir / "upgrading").exists()) == (True, False)


@pytest.mark.parametrize("has_loaded", [False, True])
def test_a_killed_restore_stops_the_start_until_it_is_run_again(new_site, has_loaded):
    site, backup = new_site("sqlite"), RELEASE / "site.backup"

    def is_time():
        if not has_loaded:
            return (site.data_dir / "restoring").exists()
        address = f"file:{site.data_dir / DATABASE}?mode=ro"
        with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as database:
            return database.execute("SELECT count(*) FROM games_game").fetchone()

    with subprocess.Popen([*site.trashed, "restore", backup, "-v0"], env=site.environment) as restore:
        wait_until(is_time, "the restore to get that far")
        restore.kill()
    advice = refusal_of(site)
    assert f"The restore of {backup} was stopped before it had finished" in advice
    subprocess.run(restore_command(advice), shell=True, check=True, env=site.environment)
    site.start()
    games = next(count for label, _, count in checked_header(backup).tables if label == "games.game")
    assert site.sql("SELECT count(*) FROM games_game") == [(games,)]
