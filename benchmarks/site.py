"""A real `trashed serve` in a temporary folder. This process fills its database directly."""

import secrets
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.test import Client

from accounts.models import User
from accounts.tokens import create_token
from games.models import Pulse
from tests.support.environment import clean_environment
from tests.support.games import make_member
from tests.support.installed import FIRST_START
from tests.support.serve import TRASHED, Serve
from trashed_site import data_folder


@dataclass(frozen=True)
class Player:
    user: User
    token: str
    session: str


class Site(Serve):
    def __init__(self, folder, trashed=TRASHED):
        super().__init__(
            folder,
            trashed=trashed,
            DJANGO_SETTINGS_MODULE="benchmarks.server.settings",
            SECRET_KEY=settings.SECRET_KEY,
        )

    @contextmanager
    def stopped(self):
        """For writes so long that they would be an outage. The site starts again as if for the first time."""
        self.stop()
        connection.cursor().execute("PRAGMA cache_size = -1000000")
        yield
        Pulse.objects.all().delete()
        connection.close()
        self.start()

    def cpu_seconds(self):
        """Of every process and thread, in user and kernel mode."""
        return sum(sum(process.cpu_times()[:2]) for process in self.family())

    def megabytes(self):
        return sum(process.memory_info().rss for process in self.family()) / 1e6


@cache
def first_start():
    """A data folder that is made once, as compressing and migrating would take seconds for each site."""
    folder = tempfile.TemporaryDirectory(prefix="trashed-benchmark-")
    environment = clean_environment(TRASHED_DATA_DIR=folder.name, SECRET_KEY=settings.SECRET_KEY)
    subprocess.run([*TRASHED, "shell", "-v0", "-c", FIRST_START], check=True, env=environment)
    return folder


@contextmanager
def running_site():
    """From here on, this process's ORM uses the new site's database."""
    with tempfile.TemporaryDirectory(prefix="trashed-benchmark-") as folder:
        site = Site(Path(folder))
        try:
            shutil.copytree(first_start().name, site.data_dir)
            site.start()
            connection.close()
            connection.settings_dict["NAME"] = site.data_dir / data_folder.DATABASE
            yield site
            # This is also what shows that no "database is locked" was met, by a request or by a sweep.
            assert " ERROR " not in site.output, site.output
            assert not list(site.folder.rglob("*.backup*")), "A backup ran, and was counted in the figures."
        finally:
            connection.close()
            site.stop()


def new_players(*names):
    players = []
    for name in names:
        user = make_member(name, f"{secrets.token_hex(6)}@example.com", time_zone="Asia/Yerevan")
        browser = Client()
        browser.force_login(user)
        players.append(Player(user, create_token(user, "Benchmark"), browser.session.session_key))
    return players
