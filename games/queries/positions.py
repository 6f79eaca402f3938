"""What everyone at a table could see after an earlier move."""

from collections.abc import Iterable, Iterator

from django.db.models import Q

from games.engine.events import Kind
from games.engine.moves import parse_move
from games.engine.play import deal, play, start
from games.engine.shuffle import shuffle_key
from games.engine.state import State
from games.engine.view import View
from games.models import Game

SHUFFLES = Q(events__icontains=Kind.DEALT.value) | Q(events__icontains=Kind.REFILLED.value)


def first_deal(game: Game) -> State:
    """The state before any move. It holds the hidden cards, so it is for replaying and never for showing."""
    cuts = list(game.seats.values_list("cut", flat=True))
    return start(game.house_rules, len(cuts), shuffle_key(bytes.fromhex(game.secret), cuts))


def view_at(game_id: str, version: int) -> View:
    """The table after that many moves."""
    return next(views_from(game_id, version))


def views_from(game_id: str, version: int, later_moves: Iterable[str] = ()) -> Iterator[View]:
    """The table at `version`, and then after each of the moves that were played from there.

    Only that round is replayed, so the end of a long game costs no more than its start.
    """
    game = Game.objects.get(pk=game_id)
    dealt_at, state = _last_deal(game, version)
    moves = game.moves.filter(number__range=(dealt_at + 1, version)).order_by("number")
    for move in moves.values_list("move", flat=True):
        state, _events = play(state, parse_move(move))
    yield View.of(state)
    for move in later_moves:
        state, _events = play(state, parse_move(move))
        yield View.of(state)


def _last_deal(game: Game, version: int) -> tuple[int, State]:
    """The move that dealt the round of that version, or 0, and the cards as it dealt them."""
    first = first_deal(game)
    dealt_at, turn, shuffles, shuffles_before_deal, won = 0, 0, first.shuffles, 0, list(first.rounds_won)
    for move in game.moves.filter(SHUFFLES, number__lte=version).order_by("number"):
        if move.events[-1]["kind"] == Kind.DEALT:
            dealt_at, turn, shuffles_before_deal = move.number, move.turn + 1, shuffles
            won[move.seat] += 1
        shuffles += 1
    if not dealt_at:
        return 0, first
    return dealt_at, deal(
        first.rules, first.key, shuffles=shuffles_before_deal, turn=turn, rounds_won=tuple(won)
    )
