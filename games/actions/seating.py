"""Seats coming and going before the deal."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.shuffle import MAX_CUT_LENGTH, is_cut
from games.errors import Cancelled, Full, Invalid, TooManyGames
from games.models import BotLevel, EndedBy, Game, Seat, Status

from .change import Change

MAX_UNFINISHED_GAMES = 200
BOT_NAMES = ("Tinny", "Rusty", "Bolt", "Rivet")

# Sort keys: those who joined sit first, then the host, then the bots.
JOINED, HOST, BOT = 0, 10, 20


def sit(change: Change, seat: Seat) -> None:
    if change.game.status == Status.FINISHED and change.state is None:
        raise Cancelled(_("This table was cancelled."))
    if change.game.status != Status.WAITING or len(change.seats) >= change.game.seat_count:
        raise Full(_("This table is full."))
    check_cut(seat.cut)
    seat.game = change.game
    change.seats.append(seat)
    _renumber(change)


def sit_bot(change: Change, level: str) -> None:
    taken = {seat.name for seat in change.seats}
    name = next((name for name in BOT_NAMES if name not in taken), BOT_NAMES[0])
    sit(change, Seat(bot=BotLevel(level), name=name, sort_key=BOT))


def deal_if_full(change: Change) -> None:
    if len(change.seats) == change.game.seat_count:
        change.deal()


def withdraw(change: Change, seat: Seat) -> None:
    """Companions leave with their user, and a host who leaves cancels the table."""
    takes_all = seat.user_id is not None and not seat.is_companion
    if takes_all and seat.user_id == change.game.host_id:
        change.end(EndedBy.ABANDONED)
    else:
        remove(change, [s for s in change.seats if s is seat or (takes_all and s.user_id == seat.user_id)])


def remove(change: Change, seats: list[Seat]) -> None:
    for seat in seats:
        change.seats.remove(seat)
        seat.delete()
    _renumber(change)


def check_cut(cut: str) -> None:
    if not is_cut(cut):
        raise Invalid(_("A cut is up to %(most)d English letters and digits.") % {"most": MAX_CUT_LENGTH})


def check_room_for_another_game(user: User) -> None:
    unfinished = Game.objects.filter(seats__user=user, seats__resigned=False).exclude(status=Status.FINISHED)
    if unfinished.values("pk").distinct().count() >= MAX_UNFINISHED_GAMES:
        raise TooManyGames(
            _("You have %(most)d games going, which is the most. Finish one first.")
            % {"most": MAX_UNFINISHED_GAMES}
        )


def _renumber(change: Change) -> None:
    change.seats.sort(key=lambda seat: seat.sort_key)
    for index, seat in enumerate(change.seats):
        seat.index = index
    change.touched = True
