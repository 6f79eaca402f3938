from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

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
    waiting = Reaction.unheard_by.through.objects.filter(seat__in=reader_seat_ids, reaction=OuterRef("pk"))
    reactions = Reaction.objects.filter(game_id=game_id).annotate(is_unheard=Exists(waiting))
    newest = reactions.filter(Q(version__gte=since) | Q(is_unheard=True)).order_by("-id")[:MOST_AT_ONCE]
    return sorted(Said(said.pk, said.seat, said.version, said.kind, said.is_unheard) for said in newest)
