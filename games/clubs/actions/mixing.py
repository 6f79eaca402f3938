"""Who sits with whom. These are pure functions of the players and of the tables that they have shared."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, islice, permutations, product
from math import ceil
from random import Random

from games.engine.rules import SEAT_COUNTS

Meetings = Counter[tuple[int, int]]

PLAYERS_TO_TRY = 200  # In all the seatings that are tried for one round.


def table_sizes(players: int, wanted: int) -> list[int]:
    """Sizes as even as can be. A table is larger than `wanted` only where someone would sit alone."""
    tables = min(ceil(players / wanted), players // SEAT_COUNTS[0])
    size, larger = divmod(players, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def in_order(players: Sequence[int], wanted: int) -> list[list[int]]:
    """Fill tables from the top of the list."""
    unseated = iter(players)
    return [list(islice(unseated, size)) for size in table_sizes(len(players), wanted)]


def mix(
    players: Sequence[int], wanted: int, earlier: Iterable[Sequence[int]], lot: Random
) -> list[list[int]]:
    """The best of a few seatings. A small club needs more tries, and can afford them."""
    met = Counter(pair for table in earlier for pair in permutations(table, 2))
    tries = [_seating(players, wanted, met, lot) for _try in range(ceil(PLAYERS_TO_TRY / len(players)))]
    best = min(
        tries, key=lambda tables: sum(met[pair] ** 2 for one in tables for pair in combinations(one, 2))
    )
    return [lot.sample(table, len(table)) for table in best]


def make_room(
    latecomer: int, unbegun: Mapping[int, list[int]], sizes: Mapping[int, int]
) -> dict[int, list[int]]:
    """The players of each table that must be dealt, by its number, for all to stay within one seat.

    `sizes` has every table's seats, and `unbegun` the players of those that may be dealt again.
    Bots make a table up to `fewest_seats`.
    """
    for number in sorted(unbegun, key=lambda number: (len(unbegun[number]), -number)):
        others = [size for other, size in sizes.items() if other != number]
        if len(unbegun[number]) <= min([SEAT_COUNTS[-1] - 1, *others]):
            return {number: [*unbegun[number], latecomer]}
    # A new table, then, to which the largest of the others can each give a player.
    left, new_table, dealt = dict(sizes), [latecomer], {}
    for number in sorted(unbegun, reverse=True):
        can_spare = SEAT_COUNTS[0] < len(unbegun[number]) == max(left.values())
        if can_spare and len(new_table) < fewest_seats(left.values()):
            *dealt[number], mover = unbegun[number]
            new_table.append(mover)
            left[number] -= 1
    return dealt | {len(sizes) + 1: new_table}


def fewest_seats(sizes: Iterable[int]) -> int:
    """The smallest table that is within one seat of all these."""
    return max([SEAT_COUNTS[0], *(size - 1 for size in sizes)])


def _seating(players: Sequence[int], wanted: int, met: Meetings, lot: Random) -> list[list[int]]:
    """Seat players by lot, then swap any two for as long as that parts people who have met before."""
    tables = in_order(lot.sample(players, len(players)), wanted)
    while sum(_swap_if_better(one, other, met) for one, other in combinations(tables, 2)):
        pass
    return tables


def _swap_if_better(one: list[int], other: list[int], met: Meetings) -> bool:
    def familiarity(player: int, table: list[int], instead_of: int) -> int:
        # Squared, so that a pair's third meeting weighs more than two other pairs' second.
        return sum(met[player, neighbour] ** 2 for neighbour in table if neighbour != instead_of)

    for (i, a), (j, b) in product(enumerate(one), enumerate(other)):
        if familiarity(b, one, a) + familiarity(a, other, b) < familiarity(a, one, a) + familiarity(
            b, other, b
        ):
            one[i], other[j] = b, a
            return True
    return False
