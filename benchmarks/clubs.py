"""What a club's overview is sent while its tables play. `scale` is 1 for a full run."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from statistics import mean

from websockets.sync.client import connect

from accounts.tokens import create_token
from games.actions.lobby import Setup
from games.clubs.actions.club import create_club
from games.clubs.actions.players import MOST_PLAYERS
from games.clubs.actions.rounds import deal_round

from .clients import api_moves, browser_headers
from .load import after
from .measuring import Figure, in_turn, waits
from .site import Player, new_players, running_site

SECONDS_BETWEEN_MOVES = 0.04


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


def _players_at(game):
    return [Player(seat.user, create_token(seat.user, "Benchmark"), "") for seat in game.seats.all()]
