"""Who plays whom in one deal. It reads nothing, and its only chance is the lot that it is given."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from random import Random

MOST_GAMES = 2

Table = tuple[int, int]  # Whoever goes first, and the other.


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    is_free: bool = True
    going: int = 0  # Unfinished dealt games, however old.
    room: int = MOST_GAMES  # The games that the site's limit still allows them.


@dataclass
class Past:
    tables: Counter[Table] = field(default_factory=Counter)
    last_partner: dict[int, int] = field(default_factory=dict)
    unfinished: set[frozenset[int]] = field(default_factory=set)

    def met(self, one: int, other: int) -> int:
        return self.tables[one, other] + self.tables[other, one]

    def is_repeat(self, one: int, other: int) -> bool:
        were_last = self.last_partner.get(one) == other or self.last_partner.get(other) == one
        return were_last or frozenset((one, other)) in self.unfinished

    def add(self, first: int, second: int) -> None:
        self.tables[first, second] += 1
        self.last_partner |= {first: second, second: first}
        self.unfinished.add(frozenset((first, second)))


def pair_up(players: Sequence[Player], past: Past, lot: Random) -> list[Table]:
    """A table for everyone who is free, as far as there are partners."""
    past = Past(past.tables.copy(), past.last_partner.copy(), past.unfinished.copy())
    shuffled = lot.sample(players, len(players))
    room = {player.id: min(player.room, MOST_GAMES - player.going) for player in shuffled}
    waiting = [player.id for player in shuffled if player.is_free and room[player.id] > 0]
    tables: list[Table] = []

    def seat(one: int, other: int) -> None:
        tables.append(_in_turn(one, other, past))
        past.add(*tables[-1])
        for player in (one, other):
            room[player] -= 1
            if player in waiting:
                waiting.remove(player)

    for one, other in _least_met(waiting, past):
        if not past.is_repeat(one, other):
            seat(one, other)
    # The odd one out, and two who have only each other among the free, take somebody with a single game.
    while waiting:
        one = waiting.pop()
        if partners := [other for other in room if other != one and room[other] > 0]:
            seat(one, min(partners, key=lambda other: _fit(one, other, past, is_free=other in waiting)))
    return tables


def _fit(one: int, other: int, past: Past, *, is_free: bool) -> tuple[bool, bool, int]:
    return past.is_repeat(one, other), not is_free, past.met(one, other)


def _least_met(players: Sequence[int], past: Past) -> list[Table]:
    """Pair them in their order, then swap partners between two tables for as long as that helps."""

    def cost(*pairs: tuple[int | None, int | None]) -> tuple[int, int]:
        full = [(one, other) for one, other in pairs if one is not None and other is not None]
        return sum(past.is_repeat(*pair) for pair in full), sum(past.met(*pair) ** 2 for pair in full)

    line = [*players, None]  # Whoever is paired with None is the odd one out.
    pairs = list(zip(line[::2], line[1::2], strict=False))
    has_improved = True
    while has_improved:
        has_improved = False
        for here, there in combinations(range(len(pairs)), 2):
            (a, b), (c, d) = present = pairs[here], pairs[there]
            best = min(present, ((a, c), (b, d)), ((a, d), (b, c)), key=lambda two: cost(*two))
            has_improved |= best != present
            pairs[here], pairs[there] = best
    return [(one, other) for one, other in pairs if one is not None and other is not None]


def _in_turn(one: int, other: int, past: Past) -> Table:
    """First is whoever has gone first less often between these two, or else against everyone."""

    def lead(player: int) -> int:
        return sum(
            count if player == table[0] else -count for table, count in past.tables.items() if player in table
        )

    return min((one, other), (other, one), key=lambda table: (past.tables[table], lead(table[0])))
