"""The tables that a visit goes through: one for each card to turn over, and then the true one.

They are read at once and sent together, so that cards turn in the browser with no request.
"""

from dataclasses import dataclass, replace
from typing import Self

from games.queries.access import Visit
from games.queries.moves import PlayedMove, moves_between
from games.queries.positions import views_from
from games.queries.reactions import Said, latest_reactions
from games.queries.table import Table
from games.queries.turning import is_to_be_turned, just_before
from games.story.recap import MOST_MOVES

from .scene import Scene, recap_start

LONGEST = 300  # Moves. The tap on the last of them fetches the next.


@dataclass(frozen=True, slots=True)
class Stretch:
    scenes: list[Scene]  # The first is the one to show.
    moves: list[PlayedMove]  # From the table on the viewer's screen to the last scene.
    reactions: list[Said]

    @classmethod
    def of(cls, visit: Visit, since: int) -> Self:
        """`visit` is as far as the viewer has turned, and `since` the version on their screen."""
        table, viewer = visit
        start = recap_start(visit)
        until = min((table.present or table).version, table.version + LONGEST)
        after = max(min(since, start - 1), table.version - MOST_MOVES)
        moves = moves_between(table.id, after=after, until=until) if until else []
        seat_ids = [table.seats[index].id for index in viewer.seats]
        reactions = latest_reactions(table.id, since=min(since, start), reader_seat_ids=seat_ids)
        scenes = [Scene.of(visit, moves, reactions)]
        if table.present:
            for later in _visits_after(
                visit, table.present, [move for move in moves if move.number > table.version]
            ):
                heard_to = scenes[-1].table.version
                unheard = [
                    said._replace(is_unheard=said.is_unheard and said.version > heard_to)
                    for said in reactions
                ]
                scenes.append(Scene.of(later, moves, unheard))
        last = scenes[-1].table.version
        return cls(scenes, [move for move in moves if since < move.number <= last], reactions)

    @property
    def newest_unheard(self) -> int | None:
        """The id that a page sends back, so that a reaction which it has not got yet stays unheard."""
        return max((said.id for said in self.reactions if said.is_unheard), default=None)


def _visits_after(visit: Visit, present: Table, coming: list[PlayedMove]) -> list[Visit]:
    """What `as_turned` would give after each of the viewer's taps."""
    viewer, visits, was_tapped = visit.viewer, [], False
    views = views_from(present.id, visit.table.version, [move.move for move in coming[:-1]])
    for move, view in zip(coming, views, strict=True):
        if is_to_be_turned(move, Visit(present, viewer)):
            if was_tapped:
                visits.append(just_before(move, view, Visit(present, viewer)))
            present, was_tapped = _with_turned(move, present), True
    if coming[-1].number == present.version:
        mover = present.mover.index if present.mover else None
        seat = mover if mover in viewer.seats else viewer.seats[0]
        visits.append(Visit(present, replace(viewer, seat=seat)))
    return visits


def _with_turned(move: PlayedMove, table: Table) -> Table:
    seats, seat = list(table.seats), table.seats[move.seat]
    seats[move.seat] = replace(seat, recap_from=move.number, turned_to=move.number)
    return replace(table, seats=tuple(seats))
