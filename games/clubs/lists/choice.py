"""Where the names are in a sheet."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Joining(StrEnum):
    """What several columns are to each other."""

    ONE_NAME = auto()
    LAST_NAME_FIRST = auto()
    PAIRS = auto()  # Lists side by side, with a column for first names and one for last names in each.
    LISTS = auto()


@dataclass(frozen=True)
class Choice:
    """Whatever is empty is still to be asked."""

    columns: tuple[int, ...] = ()
    first_row: int | None = None
    joining: Joining | None = None

    def joinings(self) -> list[Joining]:
        """Those that make sense for this many columns."""
        count = len(self.columns)
        if count < 2:
            return []
        return [one for one in Joining if one != Joining.PAIRS or (count > 2 and count % 2 == 0)]

    @property
    def is_complete(self) -> bool:
        return self.first_row is not None and (len(self.columns) == 1 or self.joining in self.joinings())

    def lists(self) -> list[tuple[int, ...]]:
        """For each list, the columns that make a name, in the name's order."""
        columns = self.columns
        match self.joining:
            case Joining.LISTS:
                return [(column,) for column in columns]
            case Joining.PAIRS:
                return [columns[start : start + 2] for start in range(0, len(columns), 2)]
            case Joining.LAST_NAME_FIRST:
                return [columns[1:] + columns[:1]]
            case _:
                return [columns]
