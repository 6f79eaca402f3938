from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from games.models import SeatRequest, Status

from .table import Table, TableSeat

MOST_SHOWN = 12


class Unanswered(NamedTuple):
    id: int
    game_id: str
    revision: int
    name: str
    code: str


def seats_to_ask_for(table: Table) -> list[TableSeat]:
    """A member signs in instead, and the host would have nobody to ask."""
    if table.status == Status.FINISHED or table.host_id is None:
        return []
    return [
        seat for seat in table.seats if seat.is_guest and not seat.resigned and seat.user_id != table.host_id
    ]


def requests_for_host(host_id: int) -> list[Unanswered]:
    """The oldest few. Answering one brings up the next."""
    rows = (
        SeatRequest.objects.filter(answered=False, seat__game__host_id=host_id)
        .exclude(seat__game__status=Status.FINISHED)
        .order_by("pk")
        .values_list("pk", "seat__game_id", "seat__game__revision", "seat__name", "code")
    )
    return [Unanswered(*row) for row in rows[:MOST_SHOWN]]


def requests_held(game_id: str, keys: Sequence[str]) -> QuerySet[SeatRequest]:
    """What a browser has asked for at this table, newest first."""
    ours = [key for key in keys if key.isascii() and key.isalnum()]
    return SeatRequest.objects.filter(seat__game_id=game_id, key__in=ours).order_by("-pk")
