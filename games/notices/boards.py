"""Layouts for mail, which can have no images and no style sheet."""

from dataclasses import dataclass
from itertools import islice

from games.engine.cards import Card
from games.queries.table import Table

SLOTS_IN_A_ROW = 5


@dataclass(frozen=True, slots=True)
class Board:
    name: str
    rounds_won: int
    rows: list[list[tuple[int, Card | None]]]  # Each slot's number and what it shows.

    @property
    def as_text(self) -> str:
        return "\n".join(" ".join(f"[{card or '':>2}]" for _, card in row) for row in self.rows)


def boards_of(table: Table, me: int) -> list[Board]:
    """The reader's comes first."""
    if table.view is None:
        return []
    boards = []
    for seat in table.seats[me:] + table.seats[:me]:
        slots = enumerate(table.view.layouts[seat.index], 1)
        rows = [row for _ in range(2) if (row := list(islice(slots, SLOTS_IN_A_ROW)))]
        boards.append(Board(seat.name, table.view.rounds_won[seat.index], rows))
    return boards
