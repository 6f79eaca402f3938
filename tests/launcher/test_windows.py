"""start.cmd under Wine, from the ZIP to a restored database."""

import re

import pytest

from tests.faults.players import Game, make_players
from tests.launcher import wine as windows
from tests.launcher.steps import AWKWARD_NAME, RUNS, RUNS_ELSEWHERE, unpack
from tests.site.test_game_by_mail import WON_IN_FIVE_TURNS, play_by_mail
from tests.support.environment import ROOT
from tests.support.losses import delete_database
from tests.support.serve import submit

pytestmark = [
    pytest.mark.process,
    pytest.mark.timeout(1200),
    pytest.mark.skipif(not windows.is_installed(), reason=windows.HOW_TO_GET_IT),
]


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    wine = windows.Wine(tmp_path_factory.mktemp("windows"))
    yield wine
    wine.throw_away()


def says_and_waits(window, line):
    with window:
        window.wait_for("Press any key")
        assert [line in each for each in window.output.splitlines()] == [True, False]
        window.type()
        assert window.popen.wait(60) == 1


def test_inside_the_zip_it_says_to_extract_it(wine, download, tmp_path):
    alone = unpack(download, tmp_path / AWKWARD_NAME, "start.cmd")
    says_and_waits(wine.double_click(alone), '"Extract All"')


def test_with_only_the_stores_stub_it_says_where_python_is(wine, download, tmp_path):
    (tmp_path / "python.cmd").write_text("@echo Python was not found\n@exit /b 9009")
    folder = unpack(download, tmp_path / AWKWARD_NAME)
    window = wine.double_click(folder, WINEPATH=windows.on_windows(tmp_path))
    says_and_waits(window, "https://www.python.org/downloads/")


RENAME_ONTO_AN_OPEN_FILE = """
import pathlib, runpy, sys, time
rename, old, new = runpy.run_path(sys.argv[1])["rename"], pathlib.Path(sys.argv[2]), pathlib.Path(sys.argv[3])
reader = old.open()
time.sleep = lambda seconds: reader.close()
rename(new, old)
assert reader.closed
"""


def test_a_file_is_replaced_once_its_reader_lets_go(wine, tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    old.write_text("old")
    new.write_text("new")
    paths = map(windows.on_windows, [ROOT / "trashed_site/renaming.py", old, new])
    assert wine.call("wine", "python", "-c", RENAME_ONTO_AN_OPEN_FILE, *paths) == 0
    assert old.read_text() == "new"


def test_a_familys_site(wine, download, browser, smtp, tmp_path):
    folder, data = unpack(download, tmp_path / AWKWARD_NAME), tmp_path / f"data of {AWKWARD_NAME}"
    wine.environment |= {"TRASHED_DATA_DIR": windows.on_windows(data), "TRASHED_MAIL_DELAY": "0"}
    wine.use_browser(browser)
    site = windows.WindowsSite(wine, folder, data)
    here = f"http://localhost:{site.port}"

    with wine.double_click(folder, "--port", str(site.port)) as first:
        first.wait_for("Installing")
        with wine.double_click(folder, "--port", str(site.port)) as second:
            second.wait_for("being installed in another window")
            for window in first, second:
                window.wait_for("press Enter here")
            running, other = (first, second) if RUNS in first.output else (second, first)
            assert RUNS_ELSEWHERE in other.output
            assert f"Its data is in {windows.on_windows(data)}" in running.output

            link = browser.next_page()
            assert (link.startswith(f"{here}/link/admin/"), browser.next_page()) == (True, link)
            submit(browser.http, link, name="Մայրիկ", email="mum@example.com")
            browser.http.cookies.clear()
            other.type()
            submit(browser.http, browser.next_page())
            assert "signs in Մայրիկ." in other.output

            save_mail_server(browser, f"{here}/admin/setup/", smtp)
            running.wait_for("Trashed is running", 2)

            players = make_players(site, 2)
            game = Game(*players, turn_seconds=None, seed=WON_IN_FIVE_TURNS)
            play_by_mail(game, smtp)
            game.finish()
            record = game.record()
            assert record["result"]["ended_by"] == "win"

            wine.end_task()
            running.wait_for("Trashed is running", 3)
            assert (running.output.count("The site crashed"), game.record()) == (1, record)

            backup = windows.on_windows(data / "backups/after the game.backup")
            assert backup in site.run("backup", backup)
            wine.cut_the_power()
    assert not re.search("Traceback|Warning|Upgrading", first.output + second.output)

    delete_database(data)
    with wine.double_click(folder) as third:
        third.wait_for("Restore that backup?")
        third.type("yes")
        third.wait_for(RUNS)
        assert (browser.next_page(), game.record()) == (f"{here}/", record)
    assert not re.search("Traceback|Warning|Installing", third.output)


def save_mail_server(browser, page, smtp):
    mail = {"provider": "other", "host": "127.0.0.1", "port": smtp.port, "scheme": "smtp"}
    mail |= {"address": "cards@example.org", "recipient": "mum@example.com"}
    mail = {f"mail-{name}": value for name, value in mail.items()}
    assert "is restarting" in submit(browser.http, page, step="mail", **mail).text
