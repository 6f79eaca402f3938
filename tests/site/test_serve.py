import re
import shutil
import signal
import socket
import sqlite3
import stat

import httpx
import pytest

from tests.faults.players import Game, make_players
from tests.support.environment import wait_until
from tests.support.installed import FOLDER, copy_first_start, installed
from tests.support.serve import Serve, admin_links
from tests.support.services import is_alive
from trashed_site import data_folder
from trashed_site.server import network, welcome


def get(url, **options):
    return httpx.get(url, trust_env=False, timeout=60, **options)


def test_a_first_start_and_a_restart(serve):
    site = serve(trashed=installed("trashed"))
    assert f"Trashed is running at {site.url}\n" in site.output
    assert "mail is printed here" in site.output
    assert site.run("adduser", "Ani").startswith(f"{site.url}/link/")
    healthy = {"database": "ok", "sweep": "ok", "redis": "unused", "mail": "printed", "address": "unchecked"}
    wait_until(lambda: get(f"{site.url}/healthz").json() == healthy, "the first sweep")

    stylesheet = re.search(r"/static/css/base\.\w{12}\.css", get(site.url).text)[0]
    for accepted, sent in ("gzip", "gzip"), ("gzip, br", "br"):
        headers = get(site.url + stylesheet, headers={"Accept-Encoding": accepted}).headers
        assert (headers["Content-Encoding"], "immutable" in headers["Cache-Control"]) == (sent, True)
    for path in [site.data_dir, *site.data_dir.iterdir()]:
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path

    with pytest.raises(AssertionError, match="another `trashed serve` is using"):
        site.run("serve", "--port", "0")

    key = (site.data_dir / "secret_key").read_text()
    site.popen.send_signal(signal.SIGINT)
    assert site.popen.wait(60) == 0
    site.start()
    assert (site.data_dir / "secret_key").read_text() == key
    old, new = admin_links(site)
    assert get(old).status_code >= 400
    assert get(new).status_code == 200
    wait_until(lambda: list(site.data_dir.glob("backups/daily-*")), "the daily backup")
    assert "Traceback" not in site.output


@pytest.mark.process
def test_the_database_is_copied_before_an_upgrade(tmp_path):
    site = Serve(tmp_path, TRASHED_BACKUP_DIR=tmp_path / "elsewhere")
    site.run("adduser", "Ani")
    site.run("migrate", "sessions", "zero")
    try:
        site.start()
    finally:
        site.stop()
    (copy,) = tmp_path.glob("elsewhere/before-upgrade-*")
    assert str(copy) in site.output


def test_ctrl_c_does_not_wait_for_a_mail_server_that_hangs(serve):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        port = silent.getsockname()[1]
        site = serve(EMAIL_URL=f"smtp://127.0.0.1:{port}", TRASHED_MAIL_DELAY=0)
        game = Game(*make_players(site, 2), turn_seconds=None)
        with silent.accept()[0] as caller:
            # The mail worker is stuck, and the game is not.
            game.play_to_end()
            site.popen.send_signal(signal.SIGINT)
            assert site.popen.wait(60) == 0
            assert caller.recv(1) == b""


def test_a_locked_database_gives_503_and_comes_back(serve):
    site = serve()
    (player,) = make_players(site, 1)
    other_program = sqlite3.connect(site.data_dir / "trashed.sqlite3", timeout=60)
    other_program.execute("BEGIN IMMEDIATE")
    response = player.http.post("/games", json={"seats": 2})
    assert (response.status_code, response.headers["Retry-After"]) == (503, "5")
    wait_until(lambda: get(f"{site.url}/healthz").status_code == 503, "healthz to say so")
    other_program.close()
    assert player.call("POST", "/games", {"seats": 2}).status_code == 201
    wait_until(site.is_ready, "healthz to recover")
    assert "Traceback" not in site.output


def test_dev_shows_debug_pages_to_this_computer_alone_and_restarts(serve, tmp_path):
    shutil.copytree(next(FOLDER.glob("venv/lib/*/site-packages/games")), tmp_path / "source/games")
    shutil.copytree(
        next(FOLDER.glob("venv/lib/*/site-packages/trashed_site")), tmp_path / "source/trashed_site"
    )
    site = serve("--dev", "--real-data", PYTHONPATH=tmp_path / "source", XDG_CACHE_HOME=tmp_path)
    assert f"Its data is in {site.data_dir}" in site.output
    assert "DEBUG = True" in get(f"{site.url}/no/such/page").text
    for header in ["X-Forwarded-For", "X-Forwarded-Host", "Forwarded", "CF-Connecting-IP", "Host"]:
        answer = get(f"{site.url}/no/such/page", headers={header: "cards.example"})
        assert (answer.status_code, "runs with --dev" in answer.text) == (403, True)

    file = tmp_path / "source/games/tasks.py"
    source = file.read_text()
    file.write_text("def half(")
    wait_until(lambda: "SyntaxError" in site.output and not site.child(), "the restart to fail")

    def is_taken_up():
        file.write_text(source)
        return site.child()

    wait_until(is_taken_up, "the mended source to be seen")
    site.wait_for_start(2)
    assert get(site.url).status_code == 200
    family = site.family()
    site.popen.terminate()
    assert site.popen.wait(60) == 0
    wait_until(lambda: not any(map(is_alive, family)), "the child to end")


@pytest.mark.process
def test_dev_leaves_the_real_site_alone(tmp_path):
    site = Serve(tmp_path, XDG_CACHE_HOME=tmp_path / "cache", TRASHED_BACKUP_DIR=tmp_path / "data/backups")
    site.is_spared = False
    site.data_dir.mkdir()
    (site.data_dir / "trashed.sqlite3").write_text("A start on this would fail.")
    (site.data_dir / "settings.env").write_text("And so would one on this.")
    site.environment |= dict.fromkeys(("DATABASE_URL", "REDIS_URL", "SECRET_KEY"), "of the real site")
    scratch = tmp_path / "cache/trashed-dev"
    scratch.mkdir(parents=True)
    copy_first_start(scratch, database=True)
    try:
        site.start("--dev")
        assert "DEBUG = True" in get(f"{site.url}/no/such/page").text
    finally:
        site.stop()
    assert f"Its data is in {scratch}" in site.output
    assert (scratch / "secret_key").exists()
    assert sorted(path.name for path in site.data_dir.iterdir()) == ["settings.env", "trashed.sqlite3"]


@pytest.mark.parametrize(
    ("found", "in_use", "first"),
    [
        (["172.17.0.1", "::1", "169.254.3.4", "192.168.1.20"], "", "192.168.1.20"),
        (["192.168.56.1", "100.101.102.103", "172.20.10.2"], "", "172.20.10.2"),
        (["192.168.1.5", "192.168.1.20"], "http://192.168.1.20:8000", "192.168.1.20"),
        (["127.0.0.1"], "http://192.168.1.20:8000", "127.0.0.1"),
    ],
)
def test_on_every_interface_the_address_is_the_home_network_one(monkeypatch, tmp_path, found, in_use, first):
    monkeypatch.setenv("TRASHED_DATA_DIR", str(tmp_path))
    monkeypatch.setattr(network, "adapter_addresses", lambda: found)
    data_folder.remember_address(in_use)
    assert network.addresses("0.0.0.0", 8000)[0] == f"http://{first}:8000"
    in_a_container = network.addresses("0.0.0.0", 8000, "http://localhost:9000")
    assert in_a_container[:2] == ["http://localhost:9000", f"http://{first}:8000"]


def test_phones_are_shown_the_address_as_a_code(db, settings):
    settings.SITE_URL = "http://192.168.1.20:8000"
    text = welcome.welcome(listening="0.0.0.0:8000", for_other_devices=True)
    assert text.startswith("Trashed is running at http://192.168.1.20:8000\n")
    assert welcome.qr_code("http://192.168.1.20:8000") in text
