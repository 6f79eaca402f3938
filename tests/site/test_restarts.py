"""`serve` starts the site again by itself, and stops whole."""

import os
import re
import signal
import socket
from pathlib import Path
from random import Random

import httpx
import pytest

from tests.faults.players import Game, make_players
from tests.support.environment import wait_until
from tests.support.laptop import Laptop
from tests.support.losses import delete_database
from tests.support.serve import Serve, admin_links, submit
from tests.support.services import is_alive

pytestmark = pytest.mark.process


def test_after_a_crash_the_site_is_back_with_its_port_its_link_and_its_games(serve):
    site = serve()
    game = Game(*make_players(site, 2), turn_seconds=None)
    game.move(Random(0))
    site.crash()
    game.play_to_end()  # This also sees that the socket catches up.
    assert "The site crashed (Killed). It starts again in 1 s." in site.output
    link, again = admin_links(site)
    assert link == again

    # A link that has been used stays dead, even if the site loses its admin.
    with httpx.Client(trust_env=False, timeout=60) as browser:
        submit(browser, link, name="Mum", email="mum@example.com")
        site.sql("UPDATE accounts_user SET is_superuser = false, is_staff = false")
        answered = browser.get(f"{site.url}/healthz").headers["Date"]
        wait_until(lambda: browser.get(f"{site.url}/healthz").headers["Date"] != answered, "the next tick")
        site.crash()
        site.wait_for_start(3)
        assert browser.get(link).status_code == 410
    assert "It starts again in 2 s." in site.output

    for helper in set(site.family()) - {site.child()}:
        assert "_sqlite3" not in Path(f"/proc/{helper.pid}/maps").read_text()
        assert helper.memory_info().rss < 25e6


def test_a_restart_that_cannot_succeed_stops_and_never_starts_afresh(serve):
    site = serve("--start-afresh")
    site.freeze()
    delete_database(site.data_dir)
    site.child().kill()
    site.thaw()
    assert site.popen.wait(60) == 1
    assert site.output.count("start it once with --start-afresh") == 1
    assert "Traceback" not in site.output


@pytest.mark.parametrize("end", ["Ctrl-C", "SIGTERM", "SIGKILL", "SIGTERM while it starts"])
def test_no_process_is_left(tmp_path, end):
    site = Serve(tmp_path)
    (tmp_path / "socket.py").write_text("raise SystemError('It imports from the folder that it starts in.')")
    site.popen_options["start_new_session"] = True
    with site:
        if "starts" in end:
            crashed = site.crash()
            wait_until(lambda: site.child() not in (None, crashed), "another process")
        family = site.family()
        if end == "Ctrl-C":  # A terminal sends it to them all.
            os.killpg(site.popen.pid, signal.SIGINT)
        else:
            site.popen.send_signal(getattr(signal, end.split()[0]))
        assert site.popen.wait(60) == (-9 if end == "SIGKILL" else 0)
        wait_until(lambda: not any(map(is_alive, family)), "every process to end")
    assert "Traceback" not in site.output
    socket.create_server(("127.0.0.1", site.port)).close()


def test_a_setting_is_in_force_after_the_restart_that_set_up_makes(tmp_path, smtp):
    site = Serve(tmp_path)
    site.is_ready = lambda: "Trashed is running" in site.output
    try:
        site.start("--port", "0")
        [link] = admin_links(site)
        site.url = link.partition("/link/")[0]
        page = f"{site.url}/admin/setup/"
        mail = {"provider": "other", "host": "127.0.0.1", "port": smtp.port, "scheme": "smtp"}
        mail |= {"address": "cards@example.org", "recipient": "mum@example.com"}
        mail = {f"mail-{name}": value for name, value in mail.items()}
        with httpx.Client(trust_env=False, timeout=60) as browser:
            submit(browser, link, name="Mum", email="mum@example.com")
            assert "is restarting" in submit(browser, page, step="mail", **mail).text
            site.wait_for_start(2)
            assert browser.head(page).status_code == 200
            text = browser.get(page).text
            assert ("Saved. 127.0.0.1 took" in text, "Mail goes out through 127.0.0.1" in text) == (
                True,
                True,
            )
            assert submit(browser, page, step="mail", **mail).status_code == 302  # A mere test.
    finally:
        site.stop()
    assert (site.output.count("Trashed is running"), "crashed" in site.output) == (2, False)


def test_the_site_follows_the_computers_address(serve, tmp_path):
    laptop = Laptop(tmp_path)
    site = serve("--host", "0.0.0.0", **laptop.environment)  # Before the Wi-Fi is up.
    site.run("adduser", "Mum", "--email", "mum@example.com", "--admin")
    [player] = make_players(site, 1)
    game = player.call("POST", "/games", {"seats": 2}).json()["id"]

    for starts, address in enumerate(["192.168.1.20", "10.0.0.7"], start=2):
        laptop.set_addresses("192.168.56.1", "169.254.3.4", address)
        site.wait_for_start(starts)
        host = f"{address}:{site.port}"
        assert httpx.get(site.url, headers={"Host": host}, trust_env=False).status_code == 200
        assert player.call("GET", f"/games/{game}").json()["url"].startswith(f"http://{host}/")
    assert re.findall(r"is running at http://([\d.]+)", site.output) == [
        "127.0.0.1",
        "192.168.1.20",
        "10.0.0.7",
    ]

    link = site.run("signin", "mum@example.com")
    assert link.startswith(f"http://{host}/")
    with httpx.Client(trust_env=False, timeout=60) as browser:
        submit(browser, link.replace(address, "localhost"))
        assert browser.get(f"http://localhost:{site.port}/admin/setup/").status_code == 200


def test_a_listener_that_windows_closes_is_opened_again(serve, tmp_path):
    laptop = Laptop(tmp_path)
    site = serve(**laptop.environment)
    game, child = Game(*make_players(site, 2), turn_seconds=None), site.child()
    laptop.reset_next_connection()
    wait_until(lambda: not site.is_ready(), "the listener to be closed")
    game.play_to_end()
    assert "Listening again" in site.output
    assert site.child() == child  # A restart would let a stranger clear the rate limits.

    def pulse():
        return site.sql("SELECT web_at FROM games_pulse")

    before = pulse()
    wait_until(lambda: pulse() != before, "the pulse to go on")
    assert "Traceback" not in site.output
