"""A game by post, as its players meet it: in a browser, a visit at a time. `scale` is 1 for a full run."""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from urllib.parse import urlencode

from django.conf import settings
from playwright.sync_api import expect, sync_playwright
from websockets.sync.client import connect

from games.actions.turning import skip_to_present
from games.engine.rules import PRESETS
from games.queries.access import Visitor
from tests.support.browser import PHONE
from tests.support.environment import ROOT
from tests.support.games import current, make_move, start_game
from tests.support.serve import TRASHED
from tests.support.table import click_move, is_my_turn, skip_the_show

from .clients import CSRF_SECRET, Line, browser_headers, socket_address
from .measuring import Figure, ratio
from .site import Site, new_players, running_site

EARLIER_RELEASE = "383003e"  # 0.2.0, where every tap was a request.
IDLE_SECONDS = 10
ALL_MOVES = "SELECT move FROM games_move ORDER BY id"
# Run by each release's own code. These are the settings that its untouched form gives.
DEAL = """
import json
from django.test import Client
from tests.support.games import make_member, start_game
players, sessions = [make_member("Ani{seed}"), make_member("Ben{seed}")], []
for player in players:
    browser = Client()
    browser.force_login(player)
    sessions.append(browser.session.session_key)
print(json.dumps([start_game(*players, seed={seed}, play_ahead=True).id, sessions]))
"""


@dataclass
class Cost:
    cpu: float = 0
    writes: int = 0
    visits: int = 0
    choices: int = 0


def by_post(scale):
    """The same default games for two on this code and on 0.2.0. Each player turns every card."""
    seeds = range(1, max(int(5 * scale), 1) + 1)
    with (
        site_of(TRASHED) as now,
        earlier_release() as earlier,
        site_of(earlier) as before,
        sync_playwright() as playwright,
    ):
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        costs = {now: Cost(), before: Cost()}
        for site, cost in costs.items():
            phones = [chromium.new_context(viewport=PHONE, reduced_motion="reduce") for _ in range(2)]
            play_by_post(site, phones, 0, Cost())  # Fills the caches.
            idle = idle_cpu_a_second(site)
            for seed in seeds:
                play_by_post(site, phones, seed, cost, idle)
        assert now.sql(ALL_MOVES) == before.sql(ALL_MOVES), "The two releases played different games."
    new, old, games = costs[now], costs[before], len(seeds)
    detail = f"{new.choices / games:g} choices, {new.visits / games:g} visits; 0.2.0: {old.writes / games:g}"
    yield Figure(
        "Requests that write, in a game",
        new.writes / games,
        "",
        (new.choices + 3 * new.visits) / games,
        detail,
    )
    yield ratio("Its server CPU, against 0.2.0", new.cpu / games, old.cpu / games, most=0.4)


@contextmanager
def earlier_release():
    """Its command, with the libraries of its own lock."""
    with tempfile.TemporaryDirectory(prefix="trashed-benchmark-") as folder:
        archive = subprocess.check_output(["git", "archive", EARLIER_RELEASE], cwd=ROOT)
        subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
        uv, python = [sys.executable, "-m", "uv", "--quiet"], f"{folder}/.venv/bin/python"
        subprocess.check_call([*uv, "venv", "--python", sys.executable], cwd=folder)
        subprocess.check_call(
            [*uv, "pip", "install", "-p", python, "-r", "requirements.txt", "pytest"], cwd=folder
        )
        yield [python, f"{folder}/manage.py"]


@contextmanager
def site_of(trashed):
    with tempfile.TemporaryDirectory(prefix="trashed-benchmark-") as folder:
        site = Site(Path(folder), trashed)
        try:
            site.start()
            yield site
        finally:
            site.stop()


def idle_cpu_a_second(site):
    """What the sweeps cost. It is taken off, or the slower game would be charged for more of them."""
    before = site.cpu_seconds()
    time.sleep(IDLE_SECONDS)
    return (site.cpu_seconds() - before) / IDLE_SECONDS


def play_by_post(site, phones, seed, cost, idle=0):
    game_id, sessions = json.loads(site.run("shell", "-v", "0", "-c", DEAL.format(seed=seed)))
    for phone, session in zip(phones, sessions, strict=True):
        phone.add_cookies([{"name": settings.SESSION_COOKIE_NAME, "value": session, "url": site.url}])
    started, before = time.monotonic(), site.cpu_seconds()
    while (mover := site.sql("SELECT to_move FROM games_game WHERE id = ?", game_id)[0][0]) is not None:
        visit(phones[mover], f"{site.url}/games/{game_id}/", cost)
    unturned = 'SELECT "index" FROM games_seat WHERE game_id = ? AND turned_to < played_ahead_to'
    for (seat,) in site.sql(unturned, game_id):
        visit(phones[seat], f"{site.url}/games/{game_id}/", cost)
    cost.cpu += site.cpu_seconds() - before - idle * (time.monotonic() - started)
    cost.choices += site.sql("SELECT count(*) FROM games_move WHERE game_id = ? AND by = 'player'", game_id)[
        0
    ][0]


def visit(phone, url, cost):
    """Open the table, play until it waits for the other, and stay for the moment in which it saves."""

    def note(request):
        cost.writes += request.method == "POST"

    page = phone.new_page()
    page.on("request", note)
    page.goto(url)
    while skip_the_show(page) or is_my_turn(page):
        click_move(page)
    expect(page.locator("#go.waiting, #table.over").first).to_be_attached()
    page.wait_for_timeout(2000)
    page.close()
    cost.visits += 1


def marathon(scale):
    """Visits of four-player Marathons, by the requests that a browser makes: page, socket and choice."""
    moves, middle = max(int(200 * scale), 20), max(int(800 * scale), 80)
    stages = {"early": range(moves), "late": range(middle - moves // 2, middle + moves // 2)}
    spent = {stage: [] for stage in stages}
    with running_site() as site, closing(Line(site)) as line:
        players = new_players("Ani", "Ben", "Cleo", "Dev")
        for seed in count(-1):  # The first fills the caches. Not every game gets as far as the late stage.
            if seed >= 12 * scale and spent["late"]:
                break
            game = start_game(
                *(player.user for player in players), seed=seed, play_ahead=True, rules=PRESETS["marathon"]
            )
            while game.mover and game.version < stages["early" if seed < 0 else "late"].stop:
                player = players[game.mover.index]
                if stage := next((name for name, span in stages.items() if game.version in span), None):
                    before = site.cpu_seconds()
                    visit_by_requests(site, line, player, game)
                    spent[stage] += [site.cpu_seconds() - before] if seed >= 0 else []
                else:
                    skip_to_present(game_id=game.id, visitor=Visitor(player.user.pk))
                    make_move(game)
                game = current(game)
    late, early = (sum(spent[stage]) / len(spent[stage]) for stage in ("late", "early"))
    yield ratio(
        f"{len(spent['late'])} visits near move {middle}, against {len(spent['early'])} early ones",
        late,
        early,
        1.3,
    )


def visit_by_requests(site, line, player, game):
    headers, path = browser_headers(player), f"/games/{game.id}/"
    line.ask(path, headers)
    with connect(
        socket_address(site, game.id), origin=site.url, additional_headers=headers, proxy=None
    ) as socket:
        socket.recv(60)
    form = {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true", "Origin": site.url}
    fields = {"csrfmiddlewaretoken": CSRF_SECRET, "do": game.view.legal[0], "version": game.version}
    line.ask(f"{path}play/", headers | form, urlencode(fields))
