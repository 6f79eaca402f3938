from typing import NamedTuple

from django.db import connection

# Every drawing of a table asks this, and the ORM would take longer to write it than the database to answer.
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
    with connection.cursor() as cursor:
        cursor.execute(LATEST, [game_id, since])
        recent = sorted(map(Said._make, cursor.fetchall()))
    return sorted({said.seat: said for said in recent}.values())
