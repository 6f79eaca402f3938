from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q

from games.engine.rules import SEAT_COUNTS
from games.models import Reaction

MOST_AT_ONCE = 20


class Said(NamedTuple):
    id: int
    seat: int
    version: int
    phrase: str
    is_unheard: bool  # By the reader.


def latest_reactions(game_id: str, *, since: int, reader_seat_ids: Collection[int]) -> list[Said]:
    """What was said about the moves from `since` on, and what the reader has yet to hear. Oldest first."""
    wanted = Reaction.objects.filter(
        Q(version__gte=since) | Q(unheard_by__in=reader_seat_ids), game_id=game_id
    )
    rows = wanted.order_by("-id").values_list("id", "seat", "version", "kind", "unheard_by")
    found: dict[int, Said] = {}
    # A reaction has a row for each seat that has yet to hear it.
    for pk, seat, version, kind, hearer in rows[: MOST_AT_ONCE * max(SEAT_COUNTS)]:
        if pk not in found or hearer in reader_seat_ids:
            found[pk] = Said(pk, seat, version, kind, hearer in reader_seat_ids)
    return sorted(found.values())[-MOST_AT_ONCE:]
