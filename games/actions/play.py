"""What a player does at a dealt table."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.moves import MalformedMove, parse_move
from games.engine.play import IllegalMove
from games.errors import Forbidden, Illegal, NotYourTurn, Stale
from games.models import By, Game, Seat, Status
from games.queries.access import Viewer, Visit, Visitor
from games.queries.turning import unturned_games

from .change import Change
from .seating import check_may_give_up, withdraw
from .transaction import change_each, changing, lock_user


def make_move(*, game_id: str, visitor: Visitor, move: str, version: int) -> Visit:
    with changing(game_id) as change:
        change.welcome(_claim_turn(change, visitor, version))
        try:
            change.play(parse_move(move), By.PLAYER)
        except (MalformedMove, IllegalMove):
            raise Illegal(_("That move isn’t allowed right now.")) from None
    return change.visit(visitor)


def skip_to_a_choice(*, game_id: str, visitor: Visitor, version: int) -> Visit:
    """Play the rest of the visitor's turn, as far as it holds no choice."""
    with changing(game_id) as change:
        change.welcome(_claim_turn(change, visitor, version))
        change.play_to_a_choice()
    return change.visit(visitor)


def set_straight_to_choices(*, user: User, on: bool) -> None:
    """In all of a player's games, make the moves that hold no choice, and keep no cards for them to turn."""

    def follow(change: Change) -> None:
        for seat in (seat for seat in change.seats if seat.user_id == user.pk):
            if change.mover and seat.is_person:
                seat.standing_order = change.game.play_ahead or seat.goes_straight_to_choices
            if seat.goes_straight_to_choices and seat.has_cards_to_turn:
                change.note_turned(seat, change.game.version)

    with transaction.atomic():
        lock_user(user)
        user.straight_to_choices = on
        user.save(update_fields=["straight_to_choices"])
    in_play = Q(status=Status.PLAYING) | Q(pk__in=unturned_games(user.pk))
    change_each(Game.objects.played_by(user.pk).filter(in_play), follow)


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
