"""Every release's small site opens in this one, and its games go on."""

import json
import re
import shutil
from pathlib import Path

import httpx
import pytest

from tests.support.remote import Players

pytestmark = pytest.mark.process

RELEASES = sorted((Path(__file__).parent / "releases").glob("*/"))
ADMIN_PAGES = """
from django.test import Client
from accounts.models import User
from games.models import Game
client = Client(headers={"host": "localhost"})
client.force_login(User.objects.get(name="Mo"))
print({client.get(f"/admin/games/game/{game.id}/change/").status_code for game in Game.objects.all()})
"""
NEXT_MEETING = """
from django.test import Client
from games.models import Club
club, client = Club.objects.get(), Client(headers={"host": "localhost"})
client.force_login(club.host)
print(client.get(f"/clubs/{club.id}/standings.csv").text.splitlines()[1])
client.post(f"/clubs/{club.id}/deal/", {"round": 2, "here": [player.pk for player in club.players.all()]})
"""


def meet_again(site, club):
    """The first round has scored, and each printed card leads to a table of the second."""
    leader = site.run("shell", "--verbosity=0", "--command", NEXT_MEETING)
    assert leader.startswith(f'"{club["winner"]}",2,')
    dealt = [game for (game,) in site.sql("SELECT id FROM games_game WHERE status = 'playing'")]
    for name, card in club["cards"].items():
        with httpx.Client(base_url=site.url, trust_env=False, follow_redirects=True, timeout=60) as tablet:
            token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', tablet.get(card).text)[1]
            page = tablet.post(card, data={"csrfmiddlewaretoken": token}).text
        assert (name in page, sum(game in page for game in dealt)) == (True, 1)


def play_on(site, facts):
    players = Players(site.start().url, facts["tokens"])
    for name, saved in facts["games"].items():
        game = players.look(saved["id"])
        assert (game["status"], game["version"]) == (saved["status"], saved["version"]), name
        if game["status"] == "waiting":
            game = players.call("Ben", "POST", f"/invites/{game['invite']}")
        if game["status"] == "playing":
            assert players.finish(game)["result"]["ended_by"] == "win", name
    count = len(facts["games"]) + (2 if "club" in facts else 0)
    assert site.run("audit") == f"Games replayed: {count}. With a fault: 0."
    assert site.run("shell", "--verbosity=0", "--command", ADMIN_PAGES) == "{200}"


def facts_in(folder):
    return json.loads((folder / "facts.json").read_text())


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_releases_backup_restores(new_site, release):
    site = new_site("postgresql")
    site.run("restore", release / "site.backup")
    play_on(site, facts_in(release))


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_releases_database_opens(new_site, release):
    site = new_site("sqlite", SECRET_KEY=facts_in(release)["secret_key"])
    site.data_dir.mkdir()
    shutil.copy(release / "trashed.sqlite3", site.data_dir)
    # The session was saved with a year to live, and this test must go on passing after that.
    [(session,)] = site.sql("UPDATE django_session SET expire_date = '9999-01-01' RETURNING session_key")
    if release.name == "0.1.0":  # It took almost any refusal for a dead address.
        assert site.sql("UPDATE accounts_user SET mail_refused_at = '2026-01-01' RETURNING id")
    play_on(site, facts_in(release))
    assert not site.sql("SELECT id FROM accounts_user WHERE mail_refused_at IS NOT NULL")
    cookie = facts_in(release).get("session_cookie", "sessionid")
    with httpx.Client(base_url=site.url, cookies={cookie: session}, trust_env=False) as olga:
        assert "Olga" in olga.get("/settings/").text
        # Browsers hold this key, and take no push that is signed with another.
        push_key = json.loads((release / "handed_out.json").read_text())["codes"]["push key"]
        assert push_key in olga.get("/settings/reminders/").text
    if club := facts_in(release).get("club"):
        meet_again(site, club)


def test_a_club_of_the_first_release_meets_again(new_site):
    """That release's small site has no club, so it saved one apart."""
    site = new_site("sqlite")
    site.run("restore", RELEASES[0] / "club.backup")
    meet_again(site.start(), json.loads((RELEASES[0] / "club.json").read_text(encoding="utf-8")))
