"""The tables that a visit goes through: one for each card to turn over, and then the true one.

They are read at once and sent together, so that cards turn in the browser with no request.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from games.engine.view import View
from games.queries.access import Visit
from games.queries.moves import PlayedMove, moves_between
from games.queries.positions import views_from
from games.queries.reactions import Said, latest_reactions
from games.queries.table import Table
from games.queries.turning import just_before, moves_to_turn
from games.story.recap import MOST_MOVES
from games.views.zones import use_zone_of_the_mail

from .scene import Scene

LONGEST = 300  # Moves. The tap on the last of them fetches the next.


@dataclass(frozen=True, slots=True)
class Stretch:
    scenes: list[Scene]  # The first is the one to show.
    moves: list[PlayedMove]  # From the table on the viewer's screen to the last scene.
    reactions: list[Said]
    start: View | None  # Before those moves, if there are cards to turn.

    @classmethod
    def of(cls, visit: Visit, since: int | None) -> Self:
        """`visit` has the true table, and `since` is the version on the viewer's screen."""
        use_zone_of_the_mail(visit)  # Here, as pages, answers to moves and sockets all come this way.
        table, viewer = visit = Visit(visit.table.for_a_page(), visit.viewer)
        mine = [table.seats[index] for index in viewer.seats]
        to_turn = (
            set(moves_to_turn(table.id, mine).values_list("number", flat=True)[:LONGEST])
            if visit.has_cards_to_turn
            else set()
        )
        first = min(to_turn) - 1 if to_turn else table.version
        since = first if since is None else since
        earliest = min(since, first, *(seat.recap_from for seat in mine))
        until = min(table.version, first + LONGEST)
        moves = (
            moves_between(table.id, after=max(earliest - 1, first - MOST_MOVES), until=until) if until else []
        )
        reactions = latest_reactions(table.id, since=earliest - 1, reader_seat_ids=[seat.id for seat in mine])
        coming = [move for move in moves if move.number > min(since, first)] if first < table.version else []
        views = (
            list(views_from(table.id, coming[0].number - 1, [move.move for move in coming[:-1]]))
            if coming
            else []
        )
        scenes: list[Scene] = []
        for each in _visits(visit, coming, views, to_turn):
            heard_to = scenes[-1].table.version if scenes else -1
            said = [one._replace(is_unheard=one.is_unheard and one.version > heard_to) for one in reactions]
            scenes.append(Scene.of(each, moves, said))
        last = scenes[-1].table.version
        return cls(
            scenes,
            [move for move in moves if since < move.number <= last],
            reactions,
            next(iter(views), None),
        )

    @property
    def newest_unheard(self) -> int | None:
        """The id that a page sends back, so that a reaction which it has not got yet stays unheard."""
        return max((said.id for said in self.reactions if said.is_unheard), default=None)


def _visits(visit: Visit, coming: list[PlayedMove], views: list[View], to_turn: set[int]) -> Iterator[Visit]:
    """What `as_turned` gives now, and would give after each tap. Each view precedes its move."""
    present, viewer = visit
    if not coming:
        yield visit
        return
    for move, view in zip(coming, views, strict=True):
        if move.number in to_turn:
            yield just_before(move, view, Visit(present, viewer))
            present = _with_turned(move, present)
    if coming[-1].number == present.version:
        mover = present.mover.index if present.mover else None
        yield Visit(present, replace(viewer, seat=mover if mover in viewer.seats else viewer.seats[0]))


def _with_turned(move: PlayedMove, table: Table) -> Table:
    seats, seat = list(table.seats), table.seats[move.seat]
    has_more = move.number < seat.played_ahead_to
    seats[move.seat] = replace(
        seat, recap_from=move.number, turned_to=move.number, has_cards_to_turn=has_more
    )
    return replace(table, seats=tuple(seats))
