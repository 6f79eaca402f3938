from typing import NamedTuple

from accounts import rows

LATEST = """
    SELECT id, seat, version, kind FROM games_reaction
    WHERE game_id = %s AND version >= %s ORDER BY id DESC LIMIT 20
"""


class Said(NamedTuple):
    id: int
    seat: int
    version: int
    phrase: str


def latest_reactions(game_id: str, *, since: int) -> list[Said]:
    """The last thing that each seat has said from version `since` on, oldest first."""
    recent = sorted(map(Said._make, rows.fetch(LATEST, game_id, since)))
    return sorted({said.seat: said for said in recent}.values())
