"""What one person can cost the rest. `scale` is 1 for a full run."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import cycle
from statistics import mean, median
from threading import Event
from urllib.parse import urlsplit

import httpx
from django.conf import settings
from django.urls import reverse
from django.utils import translation
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from accounts.models import User
from accounts.sign_in_links import one_time_link, personal_link
from games.engine.rules import PRESETS
from games.models.notice import Notice, NoticeKind
from games.notices.items import item_of
from games.notices.letter import letter_of
from games.sockets.shares import MOST_AT_ONE_ADDRESS
from trashed_site.server.process import allow_many_sockets
from trashed_site.server.slow_requests import SECONDS_TO_SEND

from .clients import Line, api_moves, browser_headers, page_moves, repeated
from .games import deal, store_crowd, store_history
from .load import PAUSE, after
from .measuring import WARM_UP, Figure, cpu_per_step, in_turn, ratio, take, waits
from .site import new_players, running_site

UNFINISHED = 200
TABS = 5
SECONDS_BETWEEN_MOVES = 0.2


def keen_player(scale):
    """Ani has 200 unfinished games with Ben, and 2,000 finished ones. Cleo has only the unfinished."""
    finished, sockets = int(2000 * scale), max(int(500 * scale), MOST_AT_ONE_ADDRESS + 1)
    allow_many_sockets()
    with running_site() as site:
        ani, ben, cleo, dev, *strangers = new_players("Ani", "Ben", "Cleo", "Dev", "Eva", "Finn")
        with site.stopped():
            store_history(finished, [ani, ben])
            games = store_crowd(UNFINISHED, players=[ani, ben])
            store_crowd(UNFINISHED, players=[cleo, dev])
        yield _download(site, ani, finished)

        lists = [(site, repeated(site, "/games/", browser_headers(player))) for player in (ani, cleo)]
        name = f"My games with {finished:,} finished games, against none"
        yield ratio(name, *cpu_per_step(int(100 * scale), *lists), most=1.3)

        marathons = [deal(strangers, seed, rules=PRESETS["marathon"]) for seed in range(2)]
        stranger = in_turn(page_moves(site, strangers, game_id) for game_id in marathons)
        take(stranger, WARM_UP)
        calm = waits(stranger, until=after(5 * scale), pause=PAUSE)

        with _open_pages(site, ani, "/games/socket", TABS), _moving(site, [ani, ben], games[1:]):
            meanwhile = waits(stranger, until=after(10 * scale), pause=PAUSE)
        for average in median, mean:
            name = f"A stranger's move beside {TABS} tabs of My games ({average.__name__})"
            yield ratio(name, average(meanwhile), average(calm), most=2)

        table = f"/games/{games[0]}/socket"
        with _open_pages(site, ani, table, sockets) as kept, _moving(site, [ani, ben], games[:1]):
            meanwhile = waits(stranger, until=after(5 * scale), pause=PAUSE)
        yield Figure(f"One player's {sockets} sockets on a table: kept open", kept, "", MOST_AT_ONE_ADDRESS)
        yield ratio("A stranger's move while that table moves (median)", median(meanwhile), median(calm))
        stranger.close()


def joining(scale):
    """A guest with 200 unfinished games and 4,800 finished ones signs in, and taps "Both are me"."""
    unfinished, finished = int(UNFINISHED * scale), int(4800 * scale)
    with running_site() as site, ThreadPoolExecutor(1) as pool:
        guest, ben, member, *strangers = new_players("Ani", "Ben", "Ani B", "Eva", "Finn")
        with site.stopped():
            store_history(finished, [guest, ben])
            store_crowd(unfinished, players=[guest, ben])
        User.objects.filter(pk=guest.user.pk).update(is_guest=True, email=None)
        stranger = in_turn(
            api_moves(site, strangers, deal(strangers, n, rules=PRESETS["marathon"])) for n in (0, 1)
        )
        take(stranger, WARM_UP)
        with httpx.Client(base_url=site.url, trust_env=False, follow_redirects=True, timeout=120) as laptop:
            for path in [personal_link(guest.user), one_time_link(member.user)]:
                _press(laptop, urlsplit(path).path)
            started, answer = (
                time.monotonic(),
                pool.submit(_press, laptop, reverse("both_are_me"), answer="yes"),
            )
            meanwhile = waits(stranger, until=answer.done, pause=PAUSE)
            seconds = time.monotonic() - started
        assert "together now" in answer.result().text
        detail = f"{member.user.seats.count():,} games joined in {seconds:.1f} s"
    yield Figure("The slowest move at another table", round(max(meanwhile), 2), "s", 1, detail)


def _press(browser, path, **fields):
    browser.get(path)
    return browser.post(
        path, data={"csrfmiddlewaretoken": browser.cookies[settings.CSRF_COOKIE_NAME], **fields}
    )


def long_digest(scale):
    with running_site() as site:
        players = new_players("Ani", "Ben")
        with site.stopped():
            games = store_crowd(max(int(UNFINISHED * scale), 1), players=players)
        notices = Notice.objects.filter(game__in=games, kind=NoticeKind.REMINDER)
        for language in "en", "hy":
            User.objects.update(language=language)
            with translation.override(language):
                letter = letter_of([item_of([notice]) for notice in notices.all()])
            size = len(letter.message().as_bytes())
            yield Figure(f"A digest of {len(games)} games ({language})", round(size / 1000), "KB", most=100)


def stalled_connections(scale):
    """A third each send nothing, half of their headers, and half of their body."""
    head = b"POST /api/v1/games HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 9\r\n"
    allow_many_sockets()
    with running_site() as site, ExitStack() as stack:
        connections = []
        for sent in [b"", head, head + b"\r\n{"] * int(300 * scale):
            connection = socket.create_connection(("127.0.0.1", site.port), timeout=3 * SECONDS_TO_SEND)
            connection.sendall(sent)
            connections.append(stack.enter_context(connection))
        started = time.monotonic()
        with suppress(TimeoutError):
            for connection in connections:
                while connection.recv(4096):
                    pass
        seconds = round(time.monotonic() - started, 1)
    yield Figure(f"{len(connections)} stalled connections: closed after", seconds, "s", SECONDS_TO_SEND + 2)


def _download(site, player, finished):
    """The most memory that the server had meanwhile, over what it had before."""
    with closing(Line(site)) as line, ThreadPoolExecutor(1) as pool:
        line.ask("/settings/", browser_headers(player))
        before = most = site.megabytes()
        started, download = (
            time.monotonic(),
            pool.submit(line.ask, "/settings/my-data/", browser_headers(player)),
        )
        while not download.done():
            most = max(most, site.megabytes())
            time.sleep(0.01)
    detail = f"a file of {len(download.result()) / 1e6:.0f} MB in {time.monotonic() - started:.0f} s"
    name = f"More memory to download {finished + UNFINISHED:,} games"
    return Figure(name, round(most - before), "MB", 30, detail)


@contextmanager
def _open_pages(site, player, path, count):
    """Opens sockets that take in whatever they are sent. Yields how many of them the site kept."""
    with ExitStack() as stack:
        kept = 0
        for _ in range(count):
            address, headers = f"ws://127.0.0.1:{site.port}{path}", browser_headers(player)
            page = connect(address, origin=site.url, additional_headers=headers, proxy=None, max_queue=None)
            with suppress(ConnectionClosed):
                stack.enter_context(page).recv(60)
                kept += 1
        yield kept


@contextmanager
def _moving(site, players, games):
    """Makes moves through the API for as long as the block runs, in each of the games in turn."""
    tables, done = [api_moves(site, players, game_id) for game_id in games], Event()

    def move():
        for table in cycle(tables):
            next(table)
            if done.wait(SECONDS_BETWEEN_MOVES):
                return

    with ThreadPoolExecutor(1) as pool:
        moving = pool.submit(move)
        try:
            yield
        finally:
            done.set()
    moving.result()
