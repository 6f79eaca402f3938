"""The course of a finished game: how far everyone got in each round, and its memorable moments."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from django.db.models import Q

from games.engine.cards import NUMBERS
from games.engine.events import Event, Kind
from games.models import By, EndedBy, Move

from .table import Table

# Anything less is no story.
SHORTEST_CHAIN = 3
NEARLY_DONE = 2  # Cards still needed.
ROUNDS_BEHIND = 2  # Or a third of those that win the game, if that is more.
CARDS_BEHIND = 5  # In a game of one round.

CHANGES_A_LAYOUT = Q(move__startswith="place") | Q(move__startswith="steal")


class Play(NamedTuple):
    """A move that placed or stole a card."""

    number: int
    turn: int
    event: Event
    by_a_stand_in: bool
    filled: tuple[int, ...]  # Each seat's filled slots after it.


class Round(NamedTuple):
    rounds_won: tuple[int, ...]  # Before it.
    plays: list[Play]
    winner: int | None  # None if the game stopped during it.

    def slots(self, seat: int) -> int:
        return len(NUMBERS) - self.rounds_won[seat]

    def filled(self, seat: int) -> int:
        return self.plays[-1].filled[seat] if self.plays else 0


class Chain(NamedTuple):
    first: Play
    length: int


class Theft(NamedTuple):
    play: Play
    needed: int  # How many cards the victim was short of winning the round.


class Comeback(NamedTuple):
    move: int  # The last one after which things looked so bad.
    own: int  # Rounds won, or in a game of one round the slots filled.
    leaders: int

    @property
    def behind(self) -> int:
        return self.leaders - self.own


def rounds_of(table: Table) -> list[Round]:
    """Every round in which a card was placed, and always the first. Costs one query."""
    moves = Move.objects.filter(CHANGES_A_LAYOUT, game_id=table.id, number__lte=table.version)
    rows = moves.order_by("number").values_list("number", "turn", "by", "by_operator", "events")
    rounds, plays, won = [], [], [0] * len(table.seats)
    filled: list[set[int | None]] = [set() for _seat in table.seats]
    for number, turn, by, by_operator, events in rows:
        event = Event.from_json(events[0])
        if event.victim is None:
            filled[event.seat].add(event.slot)
        elif event.card:
            filled[event.victim].discard(event.card.number)
        by_a_stand_in = by_operator or (by in (By.TIMEOUT, By.BOT) and not table.seats[event.seat].bot)
        plays.append(Play(number, turn, event, by_a_stand_in, tuple(map(len, filled))))
        if any(other["kind"] == Kind.WON_ROUND for other in events):
            rounds.append(Round(tuple(won), plays, event.seat))
            won[event.seat] += 1
            plays, filled = [], [set() for _seat in table.seats]
    if plays or not rounds:
        rounds.append(Round(tuple(won), plays, None))
    return rounds


def longest_chain(rounds: Sequence[Round]) -> Chain | None:
    """The most cards placed in one turn. None if only a bot in somebody's place made one so long."""
    placed = (play for each in rounds for play in each.plays if play.event.kind is Kind.PLACED)
    chains = [list(plays) for _turn, plays in groupby(placed, key=lambda play: play.turn)]
    length = max([SHORTEST_CHAIN, *map(len, chains)])
    own = (chain for chain in chains if len(chain) == length and _are_own(chain))
    return next((Chain(chain[0], length) for chain in own), None)


def worst_theft(rounds: Sequence[Round]) -> Theft | None:
    """The latest steal from the player who was nearest to a round that somebody else then won."""
    thefts = [
        Theft(play, needed=each.slots(victim) - play.filled[victim] - 1)
        for each in rounds
        for play in each.plays
        if (victim := play.event.victim) is not None
        and each.winner not in (None, victim)
        and not play.by_a_stand_in
    ]
    hurtful = (theft for theft in reversed(thefts) if theft.needed <= NEARLY_DONE)
    return min(hurtful, key=lambda theft: theft.needed, default=None)


def comeback(rounds: Sequence[Round], table: Table) -> Comeback | None:
    """Where the winner was furthest behind, if that was far, and no bot played for them from there on."""
    winner = table.winner
    if winner is None or table.ended_by != EndedBy.WIN:
        return None
    if table.seats[winner].resigned or table.seats[winner].stood_in:
        return None
    is_one_round = table.rules.rounds_to_win == 1
    lows = [Comeback(move, score[winner], max(score)) for move, score in _scores(rounds, is_one_round)]
    worst = max(lows, key=lambda low: (low.behind, low.move), default=None)
    far = CARDS_BEHIND if is_one_round else max(ROUNDS_BEHIND, table.rules.rounds_to_win // 3)
    if worst is None or worst.behind < far:
        return None
    plays = [play for each in rounds for play in each.plays if play.event.seat == winner]
    return worst if _are_own([play for play in plays if play.number > worst.move]) else None


def _scores(rounds: Sequence[Round], is_one_round: bool) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Each move that changed the score, and everyone's score after it."""
    if is_one_round:
        return ((play.number, play.filled) for play in rounds[0].plays)
    return ((ended.plays[-1].number, following.rounds_won) for ended, following in pairwise(rounds))


def _are_own(plays: Sequence[Play]) -> bool:
    return not any(play.by_a_stand_in for play in plays)
