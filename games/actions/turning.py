"""Noting how much of a game a player has seen. Nothing here plays a move."""

from django.db.models import Max

from games.queries.access import Visit, Visitor
from games.queries.turning import moves_to_turn

from .change import Change
from .notices import drop_seen, put_off
from .transaction import changing


def turn_over(*, game_id: str, visitor: Visitor, version: int) -> Visit:
    """The visitor has turned the cards up to `version`. An earlier one than before changes nothing."""
    with changing(game_id) as change:
        _advance(change, visitor, seen_to=version, passed_to=version)
    return change.visit(visitor)


def saw_turn(game_id: str, visitor: Visitor, turn: int, *, version: int = 0) -> Visit:
    """The visitor has turned the cards up to `version`. With none left to turn, they have seen `turn`."""
    with changing(game_id) as change:
        _advance(change, visitor, seen_to=version, passed_to=version)
        mine = [change.seats[index] for index in change.viewer(visitor).seats]
        if not any(seat.has_cards_to_turn for seat in mine):
            drop_seen(change.game, mine, turn)
    return change.visit(visitor)


def skip_to_present(*, game_id: str, visitor: Visitor, version: int = 0) -> Visit:
    """Pass all that is left to turn. The recap then tells what happened after `version`."""
    with changing(game_id) as change:
        _advance(change, visitor, seen_to=version, passed_to=change.game.version)
    return change.visit(visitor)


def _advance(change: Change, visitor: Visitor, *, seen_to: int, passed_to: int) -> None:
    game, mine = change.game, [change.seats[index] for index in change.viewer(visitor).seats]
    if not any(seat.has_cards_to_turn for seat in mine):
        return
    seen = moves_to_turn(game.id, mine).filter(number__lte=seen_to)
    for index, last in seen.order_by().values_list("seat").annotate(Max("number")):
        change.seats[index].recap_from = last
    for seat in mine:
        change.note_turned(seat, min(passed_to, game.version))
    if passed_to >= game.version:
        drop_seen(game, mine, game.turn)
    else:
        put_off(game, mine, change.now)
