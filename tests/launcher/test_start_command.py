"""start.command on Linux, in a terminal, with a real installation."""

import os
import pty
import subprocess
import sys

import pytest

from tests.launcher.steps import AWKWARD_NAME, RUNS, Window, unpack
from tests.site.test_install import check_site
from tests.support.environment import wait_until
from tests.support.serve import Serve
from tests.support.services import is_alive


@pytest.mark.process
@pytest.mark.timeout(900)
def test_from_the_zip_to_a_closed_window_and_a_moved_folder(download, browser, tmp_path):
    folder = unpack(download, tmp_path / AWKWARD_NAME)
    moved = tmp_path / "moved"
    site = Serve(tmp_path, trashed=[moved / ".venv/bin/trashed"], BROWSER=browser.program)
    site.environment["PATH"] = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]  # noqa: PTH120

    terminal, keyboard = pty.openpty()
    in_a_terminal = ["env", "--default-signal", "setsid", "--ctty"]  # Even if the tests run under nohup.
    command = [*in_a_terminal, folder / "start.command", "--port", str(site.port)]
    with Window(command, env=site.environment, stdin=keyboard) as window:
        os.close(keyboard)
        window.wait_for(RUNS)
        assert browser.next_page().startswith(f"http://localhost:{site.port}/link/admin/")
        family = window.family()
        os.close(terminal)
        wait_until(lambda: not any(map(is_alive, family)), "every process to end with the window")

    folder.rename(moved)
    site.serve = [moved / "scripts/serve"]
    check_site(site)
    asked = subprocess.run([*site.serve, "--help"], env=site.environment, capture_output=True, check=True)
    assert b"Installing" not in asked.stderr
