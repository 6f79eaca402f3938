"""What happened since a player's last turn, in one line, worst news first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.events import Event, Kind
from games.models import By
from games.queries.moves import PlayedMove, moves_between
from games.queries.table import Table, TableSeat

from .cards import a_card
from .sentences import Line, bot_in, operator_stepped_in, sentence

MOST_MOVES = 100
MOST_SENTENCES = 4
OUTCOMES = (Kind.WON_ROUND, Kind.DEALT, Kind.WON_GAME)


class Weight(IntEnum):
    GAME = auto()
    ROUND_LOST = auto()
    ROBBED = auto()
    MISSED = auto()
    ROUND = auto()
    STEAL = auto()
    PLACED = auto()
    NOTHING = auto()


class Item(NamedTuple):
    weight: Weight
    seat: int | None  # Whose doing it tells.
    line: Line


def recap_of(table: Table, me: int) -> list[Line]:
    """Tell a seat what has happened since its last turn, if anything. Costs one query."""
    after = max(table.seats[me].recap_from, table.version - MOST_MOVES)
    return recap(moves_between(table.id, after=after, until=table.version), table.seats, me)


def recap(moves: Sequence[PlayedMove], seats: Sequence[TableSeat], me: int | None) -> list[Line]:
    """Put `moves` into sentences, leaving out those that the reader made by hand."""
    news = [move for move in moves if move.seat != me or move.by is not By.PLAYER]
    # Of two things that weigh the same, the one that happened first is told first.
    items = sorted(_items(news, seats, me), key=lambda item: item.weight)
    told = items[:MOST_SENTENCES]
    for item in items[MOST_SENTENCES:]:  # Nobody who has played is left out.
        if all(other.seat != item.seat for other in told):
            told.append(item)
    return [item.line for item in told]


def _items(moves: Sequence[PlayedMove], seats: Sequence[TableSeat], me: int | None) -> Iterator[Item]:
    if any(move.seat == me and move.by is By.TIMEOUT for move in moves):
        yield Item(Weight.MISSED, me, Line(_("Time ran out, so your turn was played for you."), bad=True))
    for seat in dict.fromkeys(move.seat for move in moves if move.by_operator):
        yield Item(Weight.MISSED, seat, operator_stepped_in(seat, seats, me))
    this_round: list[tuple[Event, PlayedMove]] = []
    for event, move in ((event, each) for each in moves for event in each.events):
        this_round.append((event, move))
        if event.kind is Kind.WON_GAME:
            yield Item(Weight.GAME, event.seat, sentence(event, seats, me))
        elif event.kind is Kind.WON_ROUND:
            line = sentence(event, seats, me, bot=bot_in(move, seats, me))
            yield Item(Weight.ROUND_LOST if line.bad else Weight.ROUND, event.seat, line)
            this_round = []  # Those cards have been cleared away.
    parts: defaultdict[tuple[int, str], list[Event]] = defaultdict(list)
    for event, move in this_round:
        bot = bot_in(move, seats, me)
        if event.kind is Kind.STOLE:
            line = sentence(event, seats, me, bot=bot)
            yield Item(Weight.ROBBED if line.bad else Weight.STEAL, event.seat, line)
        if not move.by_operator:
            parts[event.seat, bot].append(event)
    latest = {event.seat: event for event, _move in this_round}
    for (seat, bot), events in parts.items():
        # A card that was only drawn is no news once somebody else has played it.
        if events[-1] is latest[seat] or any(event.kind is Kind.PLACED for event in events):
            yield from _progress(events, seats, me, bot)


def _progress(events: list[Event], seats: Sequence[TableSeat], me: int | None, bot: str) -> Iterator[Item]:
    """The part of one seat, or of the bot in its place, in a single sentence."""
    last = events[-1]
    placed = [event.card for event in events if event.kind is Kind.PLACED]
    count, mine = len(placed), last.seat == me and not bot
    if count == 1:
        wording = _("You placed %(a_card)s.") if mine else _("%(name)s placed %(a_card)s.")
    elif count and mine:
        wording = ngettext("You placed %(count)s card.", "You placed %(count)s cards.", count)
    elif count:
        wording = ngettext("%(name)s placed %(count)s card.", "%(name)s placed %(count)s cards.", count)
    else:
        if last.kind not in OUTCOMES and not any(event.kind is Kind.STOLE for event in events):
            yield Item(Weight.NOTHING, last.seat, sentence(last, seats, me, bot=bot))
        return
    words = {"name": bot or seats[last.seat].said_name, "count": count, "a_card": a_card(placed[0])}
    yield Item(Weight.PLACED, last.seat, Line(wording % words))
