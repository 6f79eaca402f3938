"""A finished game's memorable moments in words. They call everyone by name, as they may be shared."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.queries import course
from games.queries.table import Table, TableSeat

from .sentences import sentence


class Moment(NamedTuple):
    kind: str
    title: str
    text: str
    move: int  # Where to start looking back.
    seat: TableSeat
    figure: str  # The gist, to stand beside that player's face.
    victim: TableSeat | None = None


def moments_of(rounds: Sequence[course.Round], table: Table) -> Iterator[Moment]:
    if chain := course.longest_chain(rounds):
        yield _chain(chain, table)
    if theft := course.worst_theft(rounds):
        yield _theft(theft, table)
    if comeback := course.comeback(rounds, table):
        yield _comeback(comeback, table)


def _chain(chain: course.Chain, table: Table) -> Moment:
    seat, count = table.seats[chain.first.event.seat], chain.length
    wording = ngettext(
        "%(name)s placed %(count)s card in one turn.", "%(name)s placed %(count)s cards in one turn.", count
    )
    text = wording % {"name": seat.said_name, "count": count}
    return Moment("chain", _("Longest chain"), text, chain.first.number - 1, seat, f"×{count}")


def _theft(theft: course.Theft, table: Table) -> Moment:
    event, count = theft.play.event, theft.needed
    assert event.victim is not None
    thief, victim = table.seats[event.seat], table.seats[event.victim]
    wording = ngettext(
        "%(name)s had only %(count)s card to go.", "%(name)s had only %(count)s cards to go.", count
    )
    text = f"{sentence(event, table.seats, None).text} {wording % {'name': victim.said_name, 'count': count}}"
    return Moment(
        "theft", _("The steal that hurt"), text, theft.play.number - 1, thief, str(event.card), victim
    )


def _comeback(comeback: course.Comeback, table: Table) -> Moment:
    assert table.winner is not None
    seat, count = table.seats[table.winner], comeback.behind
    if table.rules.rounds_to_win == 1:
        wording = ngettext(
            "%(name)s was %(count)s card behind, and still won.",
            "%(name)s was %(count)s cards behind, and still won.",
            count,
        )
    else:
        wording = ngettext(
            "%(name)s was %(count)s round behind, and still won.",
            "%(name)s was %(count)s rounds behind, and still won.",
            count,
        )
    text = wording % {"name": seat.said_name, "count": count}
    return Moment(
        "comeback", _("The comeback"), text, comeback.move, seat, f"{comeback.own}:{comeback.leaders}"
    )
