"""`serve --open`, which both start files run."""

import signal
import socket

import pytest

from tests.launcher.steps import RUNS, RUNS_ELSEWHERE, Window
from tests.support.environment import free_port, wait_until
from tests.support.installed import copy_first_start
from tests.support.losses import delete_key
from tests.support.serve import Serve, submit
from tests.support.services import is_alive
from trashed_site import data_folder
from trashed_site.environment import CannotStart
from trashed_site.server import serving
from trashed_site.window import ports


def double_click(site, browser):
    command = [*site.serve, "--host", "0.0.0.0", "--open", "--port", str(site.port)]
    return Window(command, env=site.environment | {"BROWSER": browser.program})


def test_beside_a_site_from_boot_it_signs_the_admin_in_and_takes_over_when_that_stops(serve, browser):
    site = serve("--host", "0.0.0.0", SITE_URL="https://cards.example.org")
    here, note = f"http://localhost:{site.port}", site.data_dir / serving.NOTE
    note.write_text(note.read_text().replace("release ", "release before "))
    with double_click(site, browser) as window:
        window.wait_for(RUNS_ELSEWHERE)
        submit(browser.http, browser.next_page(), name="Mum", email="mum@example.com")
        browser.http.cookies.clear()
        window.type()
        link = browser.next_page()
        assert link.startswith(f"{here}/link/in/")
        submit(browser.http, link)
        assert browser.http.get(f"{here}/admin/setup/").status_code == 200
        assert "It runs release before " in window.output

        site.stop()
        window.type()
        window.wait_for(RUNS)
        assert browser.next_page() == f"{here}/"
        family = window.family()
        window.popen.send_signal(signal.SIGINT)
        assert window.popen.wait(60) == 0
        wait_until(lambda: not any(map(is_alive, family)), "every process to end")
    assert "Traceback" not in window.output


@pytest.mark.process
def test_a_loss_with_no_backup_is_given_up_only_on_a_yes(tmp_path, browser):
    site = Serve(tmp_path)
    site.data_dir.mkdir()
    copy_first_start(site.data_dir, database=True)
    site.run("adduser", "Ani")
    delete_key(site.data_dir)
    with double_click(site, browser) as window:
        window.wait_for("start afresh?")
        window.type()
        assert (window.popen.wait(60), (site.data_dir / "secret_key").exists()) == (1, False)
    with double_click(site, browser) as window:
        window.wait_for("start afresh?")
        window.type("Yes")
        window.wait_for(RUNS)
    assert site.sql("SELECT name FROM accounts_user") == [("Ani",)]


class Answering:
    def __init__(self, answer):
        self.agrees = lambda question: answer


@pytest.fixture
def taken_port(monkeypatch, tmp_path):
    monkeypatch.setenv("TRASHED_DATA_DIR", str(tmp_path))
    monkeypatch.setattr(serving, "USUAL_PORT", free_port())
    with socket.create_server(("127.0.0.1", serving.USUAL_PORT)):
        yield serving.USUAL_PORT


def test_a_new_site_goes_round_another_program_and_keeps_that_port(taken_port):
    port = ports.choose("0.0.0.0", Answering(False))
    assert port > taken_port
    serving.note("0.0.0.0", kept := free_port(), "")
    assert ports.choose("0.0.0.0", Answering(False)) == kept


@pytest.mark.parametrize("by_an_earlier_release", [False, True])
def test_a_used_site_leaves_its_port_only_when_the_host_agrees(taken_port, by_an_earlier_release):
    if by_an_earlier_release:
        data_folder.remember_address(f"http://192.168.1.5:{taken_port}")
    else:
        serving.note("0.0.0.0", taken_port, "")
    with pytest.raises(CannotStart, match="Close that program"):
        ports.choose("0.0.0.0", Answering(False))
    assert ports.choose("0.0.0.0", Answering(True)) > taken_port
