"""What a club's overview is sent, and what deleting a club costs others. `scale` is 1 for a full run."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from statistics import mean, median
from threading import Event
from urllib.parse import urlencode

from django.db import connection
from websockets.sync.client import connect

from accounts.tokens import create_token
from games.actions.lobby import Setup
from games.clubs.actions.club import create_club
from games.clubs.actions.players import MOST_PLAYERS
from games.clubs.actions.rounds import deal_round
from games.models import Club, Game, Move
from tests.support.environment import wait_until

from .clients import CSRF_SECRET, Line, api_moves, browser_headers
from .games import deal, store_rounds
from .load import after
from .measuring import Figure, in_turn, waits
from .site import Player, new_players, running_site

SECONDS_BETWEEN_MOVES = 0.04
GAMES_OF_A_CLUB = 5000


def club_overview(scale):
    seconds = max(20 * scale, 3)
    with running_site() as site, ThreadPoolExecutor(1) as pool:
        [host] = new_players("Ani")
        with site.stopped():
            names = [f"Pupil {number}" for number in range(MOST_PLAYERS)]
            club = create_club(host=host.user, names=names, setup=Setup(seat_count=4, turn_seconds=None))
            everyone = set(club.players.values_list("pk", flat=True))
            deal_round(club_id=club.id, by=host.user, number=1, present=everyone)
            tables = [api_moves(site, _players_at(game), game.id) for game in club.games.all()]
        address, headers = f"ws://127.0.0.1:{site.port}/clubs/{club.id}/socket", browser_headers(host)
        with connect(address, origin=site.url, additional_headers=headers, proxy=None) as overview:
            whole, pushes = len(overview.recv(60, decode=False)), []
            moving = pool.submit(waits, in_turn(tables), until=after(seconds), pause=SECONDS_BETWEEN_MOVES)
            while not moving.done():
                with suppress(TimeoutError):
                    size = len(overview.recv(0.1, decode=False))
                    pushes.append((time.monotonic(), size))
    times, sizes = zip(*pushes, strict=True)
    rate = (len(times) - 1) / (times[-1] - times[0])
    detail = f"with {len(moving.result()) / seconds:.0f} moves a second"
    yield Figure(
        f"Pushes a second to a club's overview, while {MOST_PLAYERS} play", round(rate, 2), "", 1, detail
    )
    yield Figure(
        "The mean push", round(mean(sizes) / 1000, 1), "KB", detail=f"of {whole / 1000:.0f} KB in all"
    )


def club_deletion(scale):
    """The host deletes a club in the middle of a round, while another table moves ten times a second."""
    count = max(round(GAMES_OF_A_CLUB * scale), 50)
    with running_site() as site, ThreadPoolExecutor(1) as pool:
        host, *others = new_players("Ani", "Ben", "Cleo")
        with site.stopped():
            names = [f"Pupil Zq{number}" for number in range(MOST_PLAYERS)]
            club = create_club(host=host.user, names=names, setup=Setup(seat_count=4, turn_seconds=None))
            store_rounds(club, count)
            everyone = set(club.players.values_list("pk", flat=True))
            deal_round(club_id=club.id, by=host.user, number=club.rounds.count() + 1, present=everyone)
            tables = [api_moves(site, others, deal(others, seed)) for seed in range(40)]
            moves = Move.objects.filter(game__club=club).count()
        done = Event()
        moving = pool.submit(waits, in_turn(tables), until=done.is_set, pause=0.1)
        try:
            began = time.monotonic()
            _press_delete(site, host, club)
            answered = time.monotonic() - began
            wait_until(lambda: not Club.objects.exists(), "the deletion", 600)
            erased = time.monotonic() - began
            wait_until(_is_scrubbed, "the scrubbing", 600)
        finally:
            done.set()
        taken = moving.result()
        assert Game.objects.count() == len(tables)
        connection.close()  # Closing the file below would drop this process's locks on it.
        left = sum(path.read_bytes().count(b"Pupil Zq") for path in site.data_dir.glob("*.sqlite3*"))
    detail = f"of {len(taken)} moves, with a median of {median(taken) * 1000:.0f} ms"
    yield Figure(
        f"The longest move while a club of {count} games is deleted", round(max(taken), 2), "s", 1, detail
    )
    yield Figure("Time until the host has an answer", round(answered, 1), "s")
    yield Figure("Time until the club is erased", round(erased, 1), "s", detail=f"with {moves} moves")
    yield Figure("Names left in the database's files", left, "", 0)


def _press_delete(site, host, club):
    form = {"Content-Type": "application/x-www-form-urlencoded", "Origin": site.url}
    with closing(Line(site)) as line:
        fields = urlencode({"csrfmiddlewaretoken": CSRF_SECRET, "sure": "on"})
        line.request("POST", f"/clubs/{club.id}/delete/", fields, browser_headers(host) | form)
        assert line.getresponse().status == 302


def _is_scrubbed():
    return connection.cursor().execute("PRAGMA user_version").fetchone() == (0,)


def _players_at(game):
    return [Player(seat.user, create_token(seat.user, "Benchmark"), "") for seat in game.seats.all()]
