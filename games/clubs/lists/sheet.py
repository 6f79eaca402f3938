"""A list as a grid of text, and how big it may be. The workbook's process imports this, without Django."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum, auto

MOST_ROWS = 300
MOST_COLUMNS = 100
MOST_IN_A_CELL = 1000
MOST_LETTERS = 60_000
MOST_UNPACKED = 10 * 1024 * 1024
MOST_SHEETS = 50

Row = list[str]
Cells = dict[int, str]  # A row's filled cells, by column.


class Problem(StrEnum):
    EMPTY = auto()
    ROWS = auto()
    COLUMNS = auto()
    LONG_CELL = auto()
    LETTERS = auto()
    SPREAD_OUT = auto()
    SHEETS = auto()
    UNPACKED = auto()
    TOO_HARD = auto()
    DAMAGED = auto()
    OLD_OR_LOCKED = auto()
    NOT_A_LIST = auto()


class Unreadable(Exception):
    def __init__(self, problem: Problem) -> None:
        self.problem = problem


@dataclass
class Sheet:
    """Its rows are equally long, and empty rows and columns are gone."""

    rows: list[Row] = field(default_factory=list)
    gaps: list[int] = field(default_factory=list)  # The rows that had an empty one above them.
    title: str = ""
    problem: Problem | None = None

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0


def sheet_of(source: Iterable[Cells]) -> Sheet:
    """Raises Unreadable at the first row that is past a limit, before any row is padded."""
    rows: list[Cells] = []
    gaps: set[int] = set()
    columns: set[int] = set()
    letters = 0
    for cells in source:
        if not cells:
            gaps.add(len(rows))
            continue
        rows.append(cells)
        columns.update(cells)
        letters += sum(map(len, cells.values()))
        if len(rows) > MOST_ROWS:
            raise Unreadable(Problem.ROWS)
        if len(columns) > MOST_COLUMNS:
            raise Unreadable(Problem.COLUMNS)
        if max(map(len, cells.values())) > MOST_IN_A_CELL:
            raise Unreadable(Problem.LONG_CELL)
        if letters > MOST_LETTERS:
            raise Unreadable(Problem.LETTERS)
    in_order = sorted(columns)
    padded = [[cells.get(column, "") for column in in_order] for cells in rows]
    return Sheet(padded, sorted(gaps - {0, len(rows)}))


def filled(row: Iterable[str]) -> Cells:
    return {column: text for column, cell in enumerate(row) if (text := cell.strip())}
