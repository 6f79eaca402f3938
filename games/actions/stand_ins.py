"""Whose result is really a bot's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from games.engine.legal import is_a_choice, legal_moves
from games.engine.moves import MalformedMove, parse_move
from games.engine.play import IllegalMove, play
from games.models import By, Game, Move, Seat
from games.queries.positions import first_deal

STANDING_IN = (By.TIMEOUT, By.BOT)


def mark(game: Game, seats: Sequence[Seat], unsaved: Sequence[Move]) -> None:
    """At a game's end, mark the seats whose choices were mostly made for want of their player.

    A table that plays ahead waits only for real choices. Anywhere else, every move is the player's.
    In a club a win is the bot's too if it was covering at the end.
    """
    moves = list(game.moves.order_by("number").values_list("seat", "by", "move"))
    moves += [(move.seat, move.by, move.move) for move in unsaved]
    if game.play_ahead and any(by in STANDING_IN and seats[seat].is_person for seat, by, _move in moves):
        moves = list(_real_choices(game, moves))
    choices = Counter((seat, by in STANDING_IN) for seat, by, _move in moves)
    for seat in seats:
        won_covered = game.club_id is not None and seat.absent and seat.index == game.winner
        seat.stood_in = seat.is_person and (
            won_covered or choices[seat.index, True] > choices[seat.index, False]
        )


def _real_choices(game: Game, moves: list[tuple[int, str, str]]) -> Iterator[tuple[int, str, str]]:
    state = first_deal(game)
    with suppress(MalformedMove, IllegalMove):  # An operator must be able to end a damaged game.
        for seat, by, move in moves:
            if is_a_choice(legal_moves(state)):
                yield seat, by, move
            state, _events = play(state, parse_move(move))
