"""Events as whole sentences. `me` is the reader's seat, or None for someone who only watches."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine.cards import Card
from games.engine.events import Event, Kind, Reason
from games.models import By
from games.queries.moves import PlayedMove
from games.queries.table import TableSeat

from .cards import a_card, the_card


class Line(NamedTuple):
    text: str
    bad: bool = False  # Bad news for the reader.


def as_text(lines: Iterable[Line]) -> str:
    return " ".join(line.text for line in lines)


def tell(move: PlayedMove, seats: Sequence[TableSeat], me: int | None) -> list[Line]:
    return [sentence(event, seats, me, bot=bot_in(move, seats, me)) for event in move.events]


def tell_moves(moves: Iterable[PlayedMove], seats: Sequence[TableSeat], me: int | None) -> list[Line]:
    """Tell each event of `moves`, and say where an operator stepped in."""
    lines, announced_turn = [], None
    for move in moves:
        if move.by_operator and move.turn != announced_turn:
            lines.append(operator_stepped_in(move.seat, seats, me))
            announced_turn = move.turn
        lines += tell(move, seats, me)
    return lines


def operator_stepped_in(seat: int, seats: Sequence[TableSeat], me: int | None) -> Line:
    if seat == me:
        return Line(_("The person who runs this site had a bot play your turn."), bad=True)
    return Line(
        _("The person who runs this site had a bot play for %(name)s.") % {"name": seats[seat].said_name}
    )


def bot_in(move: PlayedMove, seats: Sequence[TableSeat], me: int | None) -> str:
    """What to call the bot that made `move` in a person's place, or "" if the move is the seat's own."""
    if move.by_operator:
        return _("The bot")
    if move.by not in (By.TIMEOUT, By.BOT) or seats[move.seat].bot:
        return ""
    return _bot_of(seats[move.seat], me)


def _bot_of(seat: TableSeat, me: int | None) -> str:
    return _("Your bot") if seat.index == me else _("%(name)s’s bot") % {"name": seat.said_name}


def sentence(event: Event, seats: Sequence[TableSeat], me: int | None, *, bot: str = "") -> Line:
    """`bot` names whoever played in the seat's place: see `bot_in`."""
    seat = seats[event.seat]
    if event.kind is Kind.DEALT:
        bot = ""
    elif event.kind is Kind.WON_GAME:  # As in the result, whoever played the last card.
        bot = _bot_of(seat, me) if seat.stood_in or seat.resigned else ""
    mine, name = event.seat == me and not bot, bot or seat.said_name
    wording = _wording(event, mine, me)
    words = {"name": name, "number": event.card, "slot": event.slot, "round": event.round}
    if event.victim is not None:
        words["victim"] = seats[event.victim].said_name
    if "%(a_card)s" in wording:
        words["a_card"] = a_card(event.lifted or event.card)
    if "%(the_card)s" in wording:
        words["the_card"] = the_card(event.card)
    lost = event.kind in (Kind.WON_ROUND, Kind.WON_GAME) and event.seat != me
    return Line(wording % words, bad=me is not None and (lost or event.victim == me))


def _wording(event: Event, mine: bool, me: int | None) -> str:
    match event.kind:
        case Kind.REFILLED:
            return _("The discards were shuffled into a new draw pile.")
        case Kind.DREW:
            return _("You drew %(a_card)s.") if mine else _("%(name)s drew %(a_card)s.")
        case Kind.TOOK:
            return _("You took %(the_card)s.") if mine else _("%(name)s took %(the_card)s.")
        case Kind.PLACED if event.card is Card.WILD:
            if mine:
                return _("You put a Wild in slot %(slot)s and found %(a_card)s.")
            return _("%(name)s put a Wild in slot %(slot)s and found %(a_card)s.")
        case Kind.PLACED:
            if mine:
                return _("You placed %(the_card)s and found %(a_card)s.")
            return _("%(name)s placed %(the_card)s and found %(a_card)s.")
        case Kind.STOLE if event.victim == me:
            return _("%(name)s stole your %(number)s!")
        case Kind.STOLE:
            if mine:
                return _("You stole %(the_card)s from %(victim)s!")
            return _("%(name)s stole %(the_card)s from %(victim)s.")
        case Kind.DISCARDED:
            return _why_mine(event.reason) if mine else _why_theirs(event.reason)
        case Kind.WON_ROUND:
            return _("You won round %(round)s!") if mine else _("%(name)s won round %(round)s.")
        case Kind.DEALT:
            if mine:
                return _("Round %(round)s is dealt. You start.")
            return _("Round %(round)s is dealt. %(name)s starts.")
        case Kind.WON_GAME:
            return _("You won the game!") if mine else _("%(name)s won the game!")


def _why_mine(reason: Reason | None) -> str:
    match reason:
        case Reason.STOP:
            return _("A Stop! Your turn is over.")
        case Reason.HAVE_IT:
            return _("Another %(number)s. You have one, so it’s discarded.")
        case Reason.NO_SLOT:
            return _("You have no slot %(number)s, so it’s discarded.")
        case Reason.NOTHING_TO_STEAL:
            return _("There’s nothing to steal, so your Trashed is discarded.")
        case Reason.SPENT:
            return _("That Trashed is used up, so your turn is over.")
    return _("You discarded %(the_card)s.")


def _why_theirs(reason: Reason | None) -> str:
    match reason:
        case Reason.STOP:
            return _("%(name)s hit a Stop.")
        case Reason.HAVE_IT:
            return _("%(name)s already has %(a_card)s.")
        case Reason.NO_SLOT:
            return _("%(name)s has no slot %(number)s.")
        case Reason.NOTHING_TO_STEAL:
            return _("%(name)s had nothing to steal.")
        case Reason.SPENT:
            return _("%(name)s threw out a used Trashed.")
    return _("%(name)s discarded %(the_card)s.")
