"""What a request costs the server, in CPU time. `scale` is 1 for a full run."""

from .clients import api_moves, bare_moves, browser_headers, page_moves, repeated
from .games import deal, store_crowd
from .measuring import BLOCK, WARM_UP, Figure, cpu_per_step, in_turn, ratio
from .site import new_players, running_site

SHORT_GAME = 120  # Fewer moves than a standard game takes.


def whole_games(site, client, steps):
    """Standard two-player games, one after another: enough of them for so many moves."""
    players = new_players("Ani", "Ben")
    games = [deal(players, seed) for seed in range(steps // SHORT_GAME + 1)]
    return site, in_turn(client(site, players, game_id) for game_id in games)


def moves(scale):
    steps = int(1500 * scale)
    with running_site() as site:
        players = new_players("Cleo", "Dev")
        bare, api, page = cpu_per_step(
            steps,
            (site, bare_moves(site, players[0], deal(players, seed=0))),
            whole_games(site, api_moves, steps),
            whole_games(site, page_moves, steps),
        )
    yield ratio("An API move, against a bare view", api, bare, most=2)
    yield ratio("A move on the page with its push, against a bare view", page, bare, most=4)


def long_game(scale):
    """The forty moves around each point, in the same four-player games."""
    steps, around = max(int(600 * scale), BLOCK), 40
    far = max(int(2000 * scale), 100)
    with running_site() as site:
        players = new_players("Ani", "Ben", "Cleo", "Dev")

        def near(move, client):
            seeds = range((steps + WARM_UP) // around + 1)
            games = [deal(players, s, moves=move - around // 2) for s in seeds]
            return site, in_turn((client(site, players, game_id) for game_id in games), around)

        with site.stopped():
            ways = {"API": api_moves, "page": page_moves}
            runs = {way: (near(20, client), near(far, client)) for way, client in ways.items()}
        for way in ways:
            early, late = cpu_per_step(steps, *runs[way])
            yield ratio(f"Move {far:,} against move 20 ({way})", late, early, most=1.1)


def many_games(scale):
    steps, few, many = int(1000 * scale), int(1000 * scale), int(100_000 * scale)

    def clients(site, stored):
        with site.stopped():
            store_crowd(stored)
        players = new_players("Eva", "Finn")
        for seed in range(10):
            deal(players, seed, moves=10)
        return [
            whole_games(site, api_moves, steps),
            (site, repeated(site, "/games/", browser_headers(players[0]))),
            (site, repeated(site, "/api/sweep", {}, body="")),
        ]

    with running_site() as small:
        on_small = clients(small, few)
        with running_site() as large:
            on_large = clients(large, many)
            kinds = ("A move", steps), ("My games", steps // 6), ("An idle sweep", steps // 3)
            for (name, times), *runs in zip(kinds, on_large, on_small, strict=True):
                yield ratio(f"{name} with {many:,} games, against {few:,}", *cpu_per_step(times, *runs), 1.3)
            size = sum(file.stat().st_size for file in large.data_dir.glob("*.sqlite3"))
            yield Figure(f"The database with {many:,} games, ten moves into each", round(size / 1e6), "MB")
