"""Whose result is really a bot's."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from games.engine.cards import CARDS_WITH_A_CHOICE
from games.engine.events import Kind
from games.models import By, Game, Move, Seat


def mark(game: Game, seats: Sequence[Seat], unsaved: Sequence[Move]) -> None:
    """At a game's end, mark the seats whose choices were mostly made for want of their player.

    A table that plays ahead waits only for Wilds and Trashed. Anywhere else, every move is the player's.
    In a club a win is the bot's too if it was covering at the end.
    """
    moves = list(game.moves.values_list("seat", "by", "events"))
    moves += [(move.seat, move.by, move.events) for move in unsaved]
    choices = Counter(
        (seat, by in (By.TIMEOUT, By.BOT))
        for seat, by, events in moves
        if not game.play_ahead or _is_choice(events[0])
    )
    for seat in seats:
        won_covered = game.club_id is not None and seat.absent and seat.index == game.winner
        seat.stood_in = seat.is_person and (
            won_covered or choices[seat.index, True] > choices[seat.index, False]
        )


def _is_choice(first_event: dict[str, Any]) -> bool:
    kind = first_event["kind"]
    is_played = kind in (Kind.PLACED, Kind.DISCARDED)
    return kind == Kind.STOLE or (is_played and first_event["card"] in CARDS_WITH_A_CHOICE)
