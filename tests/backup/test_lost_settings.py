"""The installed command, on a site with an address and mail that moves, or loses its settings.env."""

import gzip
import shutil
import sys
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace
from urllib.parse import quote

import pytest

from tests.support.cluster import OUR_COMMANDS, Part, start_all
from tests.support.environment import ROOT, free_port, wait_until
from tests.support.installed import copy_first_start
from tests.support.losses import refusal_of
from tests.support.remote import Players
from tests.support.remote_admin import RemoteAdmin
from tests.support.serve import Serve
from tests.support.services import Process
from tests.support.strict_smtp import StrictSmtpServer
from trashed_site import settings_file

pytestmark = [pytest.mark.process, pytest.mark.timeout(900)]

WAITING = "Clocks and notices wait"
ASKED = "The site needs the mail password again, for cards@example.org at 127.0.0.1."


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    """A stopped site with a timed game, whose settings are all in its file, and a backup of it."""
    folder, port = tmp_path_factory.mktemp("old"), free_port()
    with StrictSmtpServer(folder) as smtp:
        variables = {"TRASHED_ADDRESS_CHECK": "on", "SSL_CERT_FILE": smtp.certificate, "no_proxy": "*"}
        site = Serve(folder, **variables)
        plain = {
            "SITE_URL": f"http://127.0.0.1:{port}",
            "DEFAULT_FROM_EMAIL": "Cards <cards@example.org>",
            "TRASHED_MAIL_DELAY": "0",
        }
        mail = f"smtp+tls://{quote(smtp.user)}:{quote(smtp.password, safe='')}@127.0.0.1:{smtp.port}"
        site.data_dir.mkdir()
        file = site.data_dir / "settings.env"
        file.write_text(settings_file.edited(file, plain | {"EMAIL_URL": mail}))
        with tunnel(port, site), site:
            admin = RemoteAdmin(site)
            tokens = {
                name: site.run("adduser", name, "--email", f"{name}@example.org", "--token")
                for name in ("Ani", "Ben")
            }
            game = timed_game(site, tokens)
            wait_until(lambda: site.sql("SELECT 1 FROM games_pulse WHERE address != ''"), "the address check")
        site.run("backup", backup := folder / "site.backup")
        yield SimpleNamespace(
            site=site,
            variables=variables,
            plain=plain,
            port=port,
            smtp=smtp,
            admin=admin,
            tokens=tokens,
            game=game,
            backup=backup,
        )


def tunnel(port, site):
    command = [sys.executable, ROOT / "tests/support/tunnel.py", str(port), str(site.port)]
    return Process(command, site.folder / "tunnel.log", port=port)


def timed_game(site, tokens):
    players = Players(site.url, tokens)
    invite = players.call("Ani", "POST", "/games", seats=2, turn_seconds=600)["invite"]
    return players.call("Ben", "POST", f"/invites/{invite}")["id"]


def moment(site, query, *values):
    return datetime.fromisoformat(site.sql(query, *values)[0][0]).replace(tzinfo=UTC)


def deadline(site, game):
    return moment(site, "SELECT due_at FROM games_game WHERE id = ?", game)


def is_paused(site):
    return site.sql("SELECT clocks_paused FROM games_pulse") == [(1,)]


def closed_notices(site, game):
    return site.sql("SELECT state FROM games_notice WHERE game_id = ? AND state != 'waiting'", game)


def see_that_it_waits(site, game):
    """For as long as the outbox takes to be swept twice."""
    until = datetime.now(UTC) + timedelta(seconds=5)
    wait_until(lambda: moment(site, "SELECT sweep_at FROM games_pulse") > until, "some sweeps")
    assert (is_paused(site), closed_notices(site, game), "Subject:" in site.output) == (True, [], False)


def see_that_it_goes_on(site, old, game, *, not_before):
    wait_until(lambda: ("sent",) in closed_notices(site, game), "the notice")
    ran_until = moment(old.site, "SELECT max(counted_until, clock_starts_at) FROM games_pulse, games_game")
    time_left = deadline(old.site, old.game) - ran_until
    assert not is_paused(site)
    assert not_before + time_left <= deadline(site, old.game) <= datetime.now(UTC) + time_left
    assert WAITING not in old.admin.front_page()


def test_a_backup_holds_no_password(old):
    text = gzip.decompress(old.backup.read_bytes())
    assert (b"smtp+tls://cards%40example.org@127.0.0.1" in text, b"plum" in text) == (True, False)


def test_on_a_new_computer_all_waits_for_the_password_and_the_way_in(old, new_site):
    site = new_site("sqlite", **old.variables)
    assert WAITING in site.run("restore", old.backup)
    assert settings_file.values(site.data_dir / "settings.env") == old.plain

    # The old computer is still on, has the same key, and answers at the address.
    twin = new_site("sqlite", **old.variables)
    shutil.copytree(old.site.data_dir, twin.data_dir)
    with tunnel(old.port, twin.start()):
        admin = old.admin.at(site.start())
        for told in (site.output, admin.front_page()):
            assert (WAITING in told, ASKED in told, "has not yet reached itself" in told) == (True,) * 3
        assert "Another site answers" in admin.set_up("address")
    twin.stop()
    game = timed_game(site, old.tokens)
    see_that_it_waits(site, game)

    admin.set_up("mail", password=old.smtp.password)
    wait_until(lambda: "mail server" not in (page := admin.front_page()) and ASKED not in page, "mail")
    assert (is_paused(site), closed_notices(site, game)) == (True, [])
    site.stop()

    with tunnel(old.port, site):
        not_before = datetime.now(UTC)
        see_that_it_goes_on(site.start(), old, game, not_before=not_before)
    assert [mail for mail in old.smtp.messages if "Your turn" in mail["Subject"]]
    assert "Subject:" not in site.output


def test_a_lost_file_comes_back_and_all_waits_until_the_operator_says_go(old, new_site):
    site = new_site("sqlite", **old.variables)
    shutil.copytree(old.site.data_dir, site.data_dir)
    (site.data_dir / "settings.env").unlink()
    admin = old.admin.at(site.start())
    assert settings_file.values(site.data_dir / "settings.env") == old.plain
    assert f"Trashed is running at {old.plain['SITE_URL']}" in site.output
    for told in (site.output, admin.front_page()):
        assert (WAITING in told, ASKED in told) == (True, True)
    game = timed_game(site, old.tokens)
    see_that_it_waits(site, game)

    not_before = datetime.now(UTC)
    admin.resume_all_clocks()
    see_that_it_goes_on(site, old, game, not_before=not_before)
    site.restart()
    assert (is_paused(site), ASKED in admin.front_page()) == (False, True)


@pytest.mark.cluster
def test_a_site_of_several_parts_waits_too(old, new_site, redis_server, smtp):
    key = (old.site.data_dir / "secret_key").read_text().strip()
    services = {"SECRET_KEY": key, "REDIS_URL": redis_server.url, "EMAIL_URL": smtp.url}
    site = new_site("postgresql", **old.variables, **services)
    site.run("restore", old.backup)
    copy_first_start(site.data_dir, database=False)
    web = Part(site, "web", OUR_COMMANDS["web"], site.port)
    with ExitStack() as cleanup:
        start_all([web, *(Part(site, name, OUR_COMMANDS[name]) for name in ("worker", "beat"))], cleanup)
        admin = old.admin.at(site)
        timed_game(site, old.tokens)
        wait_until(lambda: "not yet reached its mail server" not in admin.front_page(), "mail")
        assert (WAITING in web.output, WAITING in admin.front_page(), smtp.messages) == (True, True, [])
        assert admin.get("/healthz").json()["sweep"] == "paused"
        admin.resume_all_clocks()
        assert smtp.wait_for(subject="Your turn")


def test_a_site_on_postgresql_does_not_fall_back_on_its_old_sqlite_file(old, new_site, postgres):
    site, url = new_site("sqlite", **old.variables), postgres.new_database()
    shutil.copytree(old.site.data_dir, site.data_dir)
    file = site.data_dir / "settings.env"
    file.write_text(settings_file.edited(file, {"DATABASE_URL": url}))
    site.run("restore", old.backup)
    site.start().stop()
    file.unlink()
    assert "Set DATABASE_URL" in refusal_of(site)
    file.write_text(f"DATABASE_URL={url}")
    assert "Start the site again" in refusal_of(site)
    assert settings_file.values(file) == old.plain | {"DATABASE_URL": url}
    assert ASKED in site.start().output
