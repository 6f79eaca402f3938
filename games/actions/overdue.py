"""A table that waits when the time is up, until another player has a bot play the turn."""

from django.utils.translation import gettext as _

from games.errors import Forbidden, NotOverdue, Stale
from games.models import By, OnTimeout, Pulse
from games.queries.access import Visit, Visitor

from . import clock
from .change import Change
from .transaction import changing


def play_overdue(*, game_id: str, visitor: Visitor, version: int) -> Visit:
    """Have a bot play the one turn whose time is up."""
    with changing(game_id) as change:
        mine = [change.seats[index] for index in change.viewer(visitor).seats]
        if version != change.game.version:
            raise Stale(_("The game has moved on. Here is the table as it is now."))
        late = change.mover
        if late is None or not _time_is_up(change):
            raise NotOverdue(_("Nobody’s time is up at this table."))
        asker = next((seat for seat in mine if seat.is_person), None)
        if asker is None or late in mine:
            raise Forbidden(_("Only another player can let a bot play this turn."))
        change.welcome(asker)
        change.news.missed.append(late)
        change.finish_turn(By.TIMEOUT)
        late.misses += 1
    return change.visit(visitor)


def _time_is_up(change: Change) -> bool:
    """It need not wait for the sweep, unless downtime or a pause is about to move the deadline."""
    game = change.game
    if game.on_timeout != OnTimeout.ASK or game.paused_with is not None or game.owed_fresh_turn:
        return False
    if game.credited:
        clock.avoid_quiet_hours(game, change.seats)
    has_passed = game.overdue_since is not None or (game.deadline is not None and game.deadline <= change.now)
    return has_passed and not Pulse.load().stopped_since(change.now)
