"""A game's one clock.

In a timed game it counts the mover's time. At any other unfinished table (waiting, without a limit, asleep
or overdue) it counts the days until the table is abandoned. It runs from `clock_starts_at` to `due_at`.
A vacation puts that start in the future, so nothing has to happen when the vacation ends.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from accounts.models import User
from games.models import Game, Pulse, Seat
from games.notices.timing import after_quiet_hours

ABANDONED_AFTER = timedelta(days=60)
QUIET_HOURS_MATTER_FROM = timedelta(hours=1)


def restart(game: Game, seats: Sequence[Seat], now: datetime) -> None:
    allowed = timedelta(seconds=game.turn_seconds or 0) if game.is_timed else ABANDONED_AFTER
    game.set_aside_for, game.quiet_hours, game.owed_fresh_turn = "", _quiet_hours(game, seats), False
    _set(game, seats, now, allowed)
    avoid_quiet_hours(game, seats)


def adjust(game: Game, seats: Sequence[Seat], now: datetime, extra: timedelta = timedelta()) -> None:
    """Keep the time that is left, plus `extra`, but follow a vacation that has begun or ended.

    Players start and end vacations at will. So that they can win no time by it, quiet hours move the
    deadline for a vacation only once in a turn, and only if they are still those that the turn began with.
    """
    _set(game, seats, now, _time_left(game, now) + extra)
    if extra:
        avoid_quiet_hours(game, seats)
    elif game.quiet_hours == _quiet_hours(game, seats):
        due_at = game.due_at
        avoid_quiet_hours(game, seats)
        if game.due_at != due_at:
            game.quiet_hours = ""


def fill_up(game: Game, seats: Sequence[Seat], now: datetime) -> None:
    """Leave the mover at least a whole turn. A game without a limit keeps the days that it had."""
    missing = timedelta(seconds=game.turn_seconds or 0) - _time_left(game, now)
    if missing > timedelta():
        adjust(game, seats, now, extra=missing)


def pause(game: Game, now: datetime) -> None:
    left = _time_left(game, now)
    if game.owed_fresh_turn:  # The sweep has not come to it yet, and now never will.
        left = max(left, timedelta(seconds=game.turn_seconds or 0))
    stop(game)
    game.paused_with = left


def resume(game: Game, seats: Sequence[Seat], now: datetime) -> None:
    left, game.paused_with = game.paused_with, None
    if left is not None:
        _set(game, seats, now, left)
        avoid_quiet_hours(game, seats)


def stop(game: Game) -> None:
    game.due_at = game.clock_starts_at = game.paused_with = None
    game.credited = game.owed_fresh_turn = False


def avoid_quiet_hours(game: Game, seats: Sequence[Seat]) -> None:
    game.credited = False
    if game.deadline and timedelta(seconds=game.turn_seconds or 0) >= QUIET_HOURS_MATTER_FROM:
        for user in waited_for(game, seats):
            game.due_at = after_quiet_hours(user, game.deadline)


def _set(game: Game, seats: Sequence[Seat], now: datetime, left: timedelta) -> None:
    if game.paused_with is not None:
        game.paused_with = left
        return
    game.clock_starts_at = max([now, *(user.vacation_until or now for user in waited_for(game, seats))])
    game.due_at = game.clock_starts_at + left
    game.credited = False


def _quiet_hours(game: Game, seats: Sequence[Seat]) -> str:
    users = waited_for(game, seats) if game.is_timed else []
    return "".join(f"{user.quiet_from} {user.quiet_until} {user.time_zone}" for user in users)


def _time_left(game: Game, now: datetime) -> timedelta:
    if game.due_at is None or game.clock_starts_at is None:
        return game.paused_with or timedelta()
    ran_until = Pulse.load().stopped_since(now) or now
    return max(game.due_at - max(ran_until, game.clock_starts_at), timedelta())


def waited_for(game: Game, seats: Sequence[Seat]) -> list[User]:
    if game.to_move is not None and not game.asleep:
        seats = [seats[game.to_move]]
    return [seat.user for seat in seats if seat.user and seat.is_person]
