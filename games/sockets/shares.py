"""Each player's share of this process's sockets, and of the one thread that draws for them all."""

import asyncio
from collections import Counter

MOST_AT_ONE_ADDRESS = 20
MOST_IN_ALL = 250  # A program may follow each of its 200 games by a socket of its own.

_shares: dict[str, "Share"] = {}


class Share:
    def __init__(self, player: str) -> None:
        self.player = player
        self.sockets: Counter[str] = Counter()  # How many are open at each path.
        # Held while one of them is drawn, so that others wait for one drawing and not for all of them.
        self.drawing = asyncio.Lock()

    def give_back(self, path: str) -> None:
        self.sockets -= Counter([path])
        if not self.sockets:
            del _shares[self.player]


def take(player: str, path: str) -> Share | None:
    """Count a new socket in its player's share, or return None if that is full."""
    share = _shares.setdefault(player, Share(player))
    if share.sockets[path] >= MOST_AT_ONE_ADDRESS or share.sockets.total() >= MOST_IN_ALL:
        return None
    share.sockets[path] += 1
    return share
