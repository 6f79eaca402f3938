"""The installed command, in a used data folder that loses one file after another."""

import os
import shutil
import subprocess
from datetime import datetime
from random import Random

import httpx
import pytest

from tests.faults.players import Game, make_players
from tests.support.environment import ROOT, wait_until
from tests.support.losses import (
    DATABASE,
    delete_database,
    delete_key,
    empty_database,
    refusal_of,
    restore_command,
    zero_a_page,
)
from tests.support.serve import Serve
from trashed_site.backup.files import checked_header
from trashed_site.data_folder import BACKUP_FOLDER

pytestmark = pytest.mark.process


@pytest.fixture(scope="module")
def used(tmp_path_factory):
    """A stopped site, with one move made since its daily backup."""
    site = Serve(tmp_path_factory.mktemp("used"))
    try:
        game = Game(*make_players(site.start(), 2), turn_seconds=None)
        game.closed.set()
        site.restart()
        wait_until((site.data_dir / "backups/index.json").exists, "the daily backup")
        game.move(Random(0))
    finally:
        site.stop()
    return site


@pytest.fixture
def site(used, new_site):
    site = new_site("sqlite")
    shutil.copytree(used.data_dir, site.data_dir)
    return site


def daily(site):
    return min(site.data_dir.glob("backups/daily-*"))


def key(site):
    return (site.data_dir / "secret_key").read_text()


def games_and_moves(site):
    return site.sql("SELECT (SELECT count(*) FROM games_game), (SELECT count(*) FROM games_move)")[0]


def follow(advice, site):
    """As pasted into a new terminal, which knows nothing of the data folder."""
    environment = site.environment | {"TRASHED_DATA_DIR": str(site.folder / "elsewhere")}
    subprocess.run(restore_command(advice), shell=True, check=True, env=environment)


def test_a_lost_database_and_key_come_back_by_the_one_command(site, used):
    (site.data_dir / "backups/daily-2999-01-01.backup").write_bytes(daily(site).read_bytes()[:-9])
    empty_database(site.data_dir)
    assert f"{site.data_dir / DATABASE} is empty" in refusal_of(site)
    delete_database(site.data_dir)
    delete_key(site.data_dir)
    advice = refusal_of(site)
    made = f"{datetime.fromisoformat(checked_header(daily(site)).made_at):%d %B %Y at %H:%M}"
    assert f"{DATABASE} is missing.\nThe newest good backup is {daily(site)}, made on {made} UTC." in advice
    assert not (site.data_dir / DATABASE).exists()
    follow(advice, site)
    assert (games_and_moves(site), key(site)) == ((1, 0), key(used))


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can write in another user's folder.")
def test_what_root_restores_belongs_to_the_sites_own_user(site):
    delete_database(site.data_dir)
    delete_key(site.data_dir)
    owner = (4321, 8765)
    for path in (site.data_dir, *site.data_dir.iterdir()):
        os.chown(path, *owner)
    follow(refusal_of(site), site)
    owners = {path.name: (path.stat().st_uid, path.stat().st_gid) for path in site.data_dir.iterdir()}
    assert owners == dict.fromkeys([*owners, DATABASE, "secret_key"], owner)


def test_a_lost_key_is_restored_alone(site, used):
    (site.data_dir / "secret_key").write_bytes(bytes(64))
    assert "secret_key is empty or cannot be read" in refusal_of(site)
    delete_key(site.data_dir)
    advice = refusal_of(site)
    assert "secret_key is missing" in advice
    follow(advice, site)
    assert (games_and_moves(site), key(site)) == ((1, 1), key(used))


def test_the_key_of_a_wrong_backup_does_not_destroy_the_right_one(site, used):
    said = site.run("restore", "--key-only", ROOT / "tests/backup/releases/0.1.0/site.backup")
    [kept] = site.data_dir.glob("set-aside-*/secret_key")
    assert (kept.read_text(), str(kept) in said, key(site) == key(used)) == (key(used), True, False)


def test_damage_under_a_running_site_is_named_with_its_cure(site):
    def get(path):
        return httpx.get(site.url + path, trust_env=False, timeout=60)

    site.start()
    zero_a_page(site.data_dir)
    wait_until(lambda: get("/healthz").status_code == 503, "the damage to be found")
    assert get("/healthz").json()["error"] == "damaged"
    admin, page = get("/admin/"), get("/games/")
    assert (admin.status_code, page.status_code) == (503, 503)
    assert "database is damaged" in admin.text
    assert "Stop the site and start it again" in admin.text
    assert "One of its files is damaged" in page.text
    site.stop()
    advice = refusal_of(site)
    assert restore_command(advice) in site.output
    follow(advice, site)
    assert games_and_moves(site) == (1, 0)
    assert len(list(site.data_dir.glob(f"set-aside-*/{DATABASE}"))) == 1


def test_starting_afresh_gives_up_only_what_is_lost(site, used):
    delete_key(site.data_dir)
    site.start("--start-afresh").stop()
    new_key = key(site)
    assert (games_and_moves(site), new_key == key(used)) == ((1, 1), False)
    shutil.rmtree(site.data_dir / "backups")
    (site.data_dir / BACKUP_FOLDER).unlink(
        missing_ok=True
    )  # It may still name the folder of the copied site.
    delete_database(site.data_dir)
    assert "There is no good backup" in refusal_of(site)
    site.start("--start-afresh")
    assert (games_and_moves(site), key(site)) == ((0, 0), new_key)
