import re
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress

import httpx
import psutil

from tests.support.environment import ROOT, clean_environment, free_port, wait_until
from tests.support.installed import copy_first_start, installed
from tests.support.services import Process

# From the checkout, with the tools of development. Servers run from `installed` instead.
TRASHED = [sys.executable, str(ROOT / "manage.py")]


def is_healthy(url):
    try:
        return httpx.get(f"{url}/healthz", trust_env=False, verify=False).status_code == 200
    except httpx.TransportError:
        return False


def admin_links(site):
    return re.findall(r"http://\S+/link/admin/\S+", site.output)


def submit(browser, url, **fields):
    """Open a page with an httpx client, and send its form."""
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(url).text)[1]
    return browser.post(url, data={"csrfmiddlewaretoken": token, **fields})


class Site:
    """A site in other processes. A subclass gives it `trashed`, `environment`, `folder`, `url` and `sql`."""

    tls = None
    is_being_broken = False  # By a trial, whose players then wait.

    def run(self, *arguments):
        """Run another command on this site, and return what it printed."""
        command = [*self.trashed, *arguments]
        done = subprocess.run(command, env=self.environment, cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    def seed_waiting_tables(self, seed):
        """Fix the shuffle of every table that has not been dealt, as far as its present seats decide it."""
        waiting = "SELECT id FROM games_game WHERE status = 'waiting'"
        self.sql(f"UPDATE games_game SET secret = '{seed:064x}' WHERE id IN ({waiting})")
        self.sql(f"UPDATE games_seat SET cut = 'seeded' WHERE game_id IN ({waiting})")


class Serve(Site, Process):
    """A real `trashed serve` process, from the wheel, with a data folder of its own inside `folder`.

    Unless `trashed` names the command, it is spared the seconds that a first start spends on that folder.
    """

    def __init__(self, folder, *, trashed=None, **settings):
        self.is_spared = trashed is None
        trashed = trashed or installed("trashed")
        self.folder, self.trashed, self.data_dir = folder, trashed, folder / "data"
        self.serve = [*trashed, "serve"]
        self.environment = clean_environment(**{"TRASHED_DATA_DIR": self.data_dir, **settings})
        super().__init__(None, folder / "serve.log", port=free_port(), env=self.environment, cwd=folder)
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self, *options):
        self.command = [*self.serve, "--port", str(self.port), *options]
        if self.is_spared and not (self.data_dir / "static").exists():
            is_new = not self.data_dir.exists() and "DATABASE_URL" not in self.environment
            self.data_dir.mkdir(mode=0o700, exist_ok=True)
            copy_first_start(self.data_dir, database=is_new)
        return super().start()

    def is_ready(self):
        return is_healthy(self.url)

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.data_dir / "trashed.sqlite3", timeout=30)) as database, database:
            return database.execute(statement, values).fetchall()

    def child(self):
        """The process that runs the site, under the one that was started."""
        for process in self.family()[1:]:
            with suppress(psutil.NoSuchProcess):
                if "--multiprocessing-fork" in process.cmdline():
                    return process
        return None

    def crash(self):
        child = self.child()
        child.kill()
        return child

    def wait_for_start(self, number):
        wait_until(lambda: self.output.count("Trashed is running") >= number, f"start {number}")
        wait_until(lambda: is_healthy(self.url), "the site to answer")

    def restart(self):
        self.stop()
        self.start()
