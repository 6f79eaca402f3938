"""All that a table is drawn from."""

from dataclasses import dataclass
from typing import Self

from games.engine.hint import Hint, hint
from games.engine.legal import is_a_choice
from games.engine.moves import Move
from games.engine.view import View
from games.queries.access import Viewer, Visit
from games.queries.moves import PlayedMove
from games.queries.reactions import Said
from games.queries.table import Table, TableSeat
from games.story.recap import MOST_MOVES


@dataclass(frozen=True, slots=True)
class Scene:
    """A dealt table as one viewer finds it: the cards, their own seat, and what happened lately."""

    table: Table
    view: View
    viewer: Viewer
    me: TableSeat | None  # None for a watcher.
    recap_from: int  # The version after which moves are news to the viewer.
    moves: list[PlayedMove]  # Since the recap's start, and the move before.
    reactions: list[Said]  # Those about the same moves, and older ones that the viewer has yet to hear.
    hint: Hint | None

    @classmethod
    def of(cls, visit: Visit, moves: list[PlayedMove], reactions: list[Said]) -> Self:
        """Of the moves and reactions it keeps none that come after the visit's table."""
        table, viewer = visit
        assert table.view
        start = recap_start(visit)
        return cls(
            table=table,
            view=table.view,
            viewer=viewer,
            me=None if viewer.seat is None else table.seats[viewer.seat],
            recap_from=start,
            moves=[move for move in moves if start <= move.number <= table.version],
            reactions=[
                said
                for said in reactions
                if said.version <= table.version and (said.version >= start or said.is_unheard)
            ],
            hint=hint(table.view) if visit.is_my_turn and table.present is None else None,
        )

    @property
    def is_turning(self) -> bool:
        """Whether this is an earlier table, on which the viewer turns over a move that is already played."""
        return self.table.present is not None

    @property
    def has_choice(self) -> bool:
        return is_a_choice(self.legal_moves)

    @property
    def is_my_turn(self) -> bool:
        return self.view.to_move in self.viewer.seats

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """What the viewer may play: nothing, unless it is their turn."""
        return self.view.legal if self.is_my_turn else ()

    @property
    def you(self) -> int | None:
        return seat_called_you(self.viewer)

    @property
    def shares_device(self) -> bool:
        return len(self.viewer.seats) > 1

    @property
    def unseen(self) -> list[PlayedMove]:
        """The moves that are news to the viewer."""
        return [move for move in self.moves if move.number > self.recap_from]


def seat_called_you(viewer: Viewer) -> int | None:
    """The seat that sentences call "you". People who share a device are called by their names."""
    return viewer.seat if len(viewer.seats) == 1 else None


def recap_start(visit: Visit) -> int:
    """The version after which moves are news to the viewer. A watcher is told of the last move only."""
    table, viewer = visit
    start = table.version - 1 if viewer.seat is None else table.seats[viewer.seat].recap_from
    return max(start, table.version - MOST_MOVES, 0)
