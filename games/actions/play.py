"""What a player does at a dealt table."""

from django.utils.translation import gettext as _

from games.engine.moves import MalformedMove, parse_move
from games.engine.play import IllegalMove
from games.errors import Forbidden, Illegal, NotYourTurn, Stale
from games.models import By, Seat, Status
from games.queries.access import Viewer, Visit, Visitor

from .change import Change
from .seating import check_may_give_up, withdraw
from .transaction import changing


def make_move(*, game_id: str, visitor: Visitor, move: str, version: int) -> Visit:
    with changing(game_id) as change:
        change.welcome(_claim_turn(change, visitor, version))
        try:
            change.play(parse_move(move), By.PLAYER)
        except (MalformedMove, IllegalMove):
            raise Illegal(_("That move isn’t allowed right now.")) from None
    return change.visit(visitor)


def finish_turn(*, game_id: str, visitor: Visitor, version: int) -> Visit:
    with changing(game_id) as change:
        change.welcome(_claim_turn(change, visitor, version))
        change.finish_turn(By.AUTOPILOT)
    return change.visit(visitor)


def set_standing_order(*, game_id: str, visitor: Visitor, seat: int, on: bool) -> Visit:
    """Play for a seat until it holds a Wild or Trashed, on every turn from now on."""
    with changing(game_id) as change:
        if seat not in change.viewer(visitor).seats:
            raise Forbidden(_("That isn’t your seat."))
        if change.mover and change.seats[seat].is_person:
            change.welcome(change.seats[seat])
            change.seats[seat].standing_order = on
    return change.visit(visitor)


def take_seat_back(*, game_id: str, visitor: Visitor) -> Visit:
    """Send away the bot that has kept the visitor's seats warm."""
    with changing(game_id) as change:
        for index in change.viewer(visitor).seats:
            if change.mover and change.seats[index].absent:
                change.welcome(change.seats[index])
    return change.visit(visitor)


def resign(*, game_id: str, visitor: Visitor, seat: int | None = None) -> Visit:
    """Give up the visitor's own seat, or a companion's. Before the deal, that is leaving the table."""
    with changing(game_id) as change:
        viewer = change.viewer(visitor)
        seat = next(iter(viewer.own_seats), None) if seat is None else seat
        if seat is None or seat not in viewer.own_seats:
            raise Forbidden(_("Only the seat’s own player can resign, after signing in."))
        check_may_give_up(game_id, visitor)
        if change.game.status == Status.WAITING:
            withdraw(change, change.seats[seat])
        elif change.mover and change.seats[seat].is_person:
            change.welcome(change.seats[seat])
            change.resign(change.seats[seat])
    if not any(mine.user_id == visitor.user_id for mine in change.seats):
        return Visit(change.table(), Viewer(seats=(), own_seats=(), seat=None, is_host=False))
    return change.visit(visitor)


def _claim_turn(change: Change, visitor: Visitor, version: int) -> Seat:
    viewer = change.viewer(visitor)
    if version != change.game.version:
        raise Stale(_("The game has moved on. Here is the table as it is now."))
    if change.game.status == Status.FINISHED:
        raise NotYourTurn(_("This game is over."))
    if change.mover is None or change.mover.index not in viewer.seats:
        raise NotYourTurn(_("It isn’t your turn yet."))
    return change.mover
