"""The running score of the same players over all their games."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from django.db.models import F

from accounts.models import User
from games.models import Game, Seat

from .table import Table, TableSeat

Player = tuple[int | None, str, str]  # A user, a bot's level, and the name of a bot or companion.


def wins_together(table: Table, reader_id: int) -> list[int]:
    """For each seat, how many games it has won among exactly these players. Costs one query."""
    players = [_player(seat) for seat in table.seats]
    games = Game.objects.tallied(reader_id=reader_id, turned=table.id).filter(seat_count=table.seat_count)
    for user_id in {seat.user_id for seat in table.seats if seat.user_id}:
        games = games.filter(pk__in=Seat.objects.filter(user_id=user_id).values("game"))
    seats = Seat.objects.filter(game__in=games).annotate(winner=F("game__winner"))
    lineups: defaultdict[str, set[Player]] = defaultdict(set)
    winners: dict[str, Player] = {}
    for seat in seats.only("game", "index", "resigned", "user", "bot", "is_companion", "name"):
        lineups[seat.game_id].add(_player(seat))
        if seat.index == seat.winner and not seat.resigned:
            winners[seat.game_id] = _player(seat)
    wins = Counter(winner for game_id, winner in winners.items() if lineups[game_id] == set(players))
    return [wins[player] for player in players]


def share_a_table(one: User, other: User) -> bool:
    """Whether both sit at some table, be it waiting, playing or finished."""
    return one.seats.filter(game__seats__user=other).exists()


def people_at(seats: Iterable[Seat | TableSeat]) -> set[Player]:
    return {_player(seat) for seat in seats if not seat.bot}


def _player(seat: Seat | TableSeat) -> Player:
    return seat.user_id, seat.bot, seat.name if seat.bot or seat.is_companion else ""
