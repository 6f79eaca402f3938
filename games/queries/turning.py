"""The table as far as a player has turned over the cards that were played ahead for them."""

from collections.abc import Iterable
from dataclasses import replace

from django.db.models import Q, QuerySet

from games.engine.moves import parse_move
from games.engine.view import View
from games.models import By, EndedBy, Move, Seat, Status
from games.models.seat import HAS_CARDS_TO_TURN

from .access import Visit
from .moves import PlayedMove
from .positions import view_at
from .table import TableSeat


def as_turned(visit: Visit) -> Visit:
    """The visit itself, or the table just before the next move that the viewer has to turn over.

    That earlier table keeps the true one as its `present`.
    """
    table, viewer = visit
    if not visit.has_cards_to_turn:
        return visit
    move = moves_to_turn(table.id, (table.seats[index] for index in viewer.seats))[0]
    return just_before(move, view_at(table.id, move.number - 1), visit)


def just_before(move: Move | PlayedMove, view: View, visit: Visit) -> Visit:
    """The true table of `visit`, set back to `view`. It allows only the move that was played there."""
    table, viewer = visit
    seats = table.seats
    if table.ended_by:  # Who has resigned could give the ending away.
        is_forfeit = table.ended_by == EndedBy.FORFEIT
        seats = tuple(
            replace(
                seat,
                stood_in=False,
                resigned=seat.resigned and (seat.index in viewer.seats or not is_forfeit),
            )
            for seat in seats
        )
    earlier = replace(
        table,
        present=table,
        seats=seats,
        version=move.number - 1,
        view=replace(view, legal=(parse_move(move.move),)),
        status=Status.PLAYING,
        ended_by="",
        ended_by_operator=False,
        winner=None,
        finished_at=None,
    )
    return Visit(earlier, replace(viewer, seat=move.seat))


def moves_to_turn(game_id: str, seats: Iterable[Seat | TableSeat]) -> QuerySet[Move]:
    """The moves that were played ahead for these seats and not yet turned over, oldest first."""
    unturned = Q(pk=None)
    for seat in seats:
        if seat.has_cards_to_turn:
            unturned |= Q(seat=seat.index, number__gt=seat.turned_to)
    return Move.objects.filter(unturned, game_id=game_id, by=By.AUTOPILOT).order_by("number")


def unturned_games(user_id: int) -> QuerySet[Seat, str]:
    """The ids of the games in which a user has cards to turn over."""
    return Seat.objects.filter(HAS_CARDS_TO_TURN, user_id=user_id).values_list("game_id", flat=True)
