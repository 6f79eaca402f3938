"""Whether a notice is still true and wanted, and if so, when it may go."""

from datetime import datetime, timedelta

from accounts.models import MailMode, User
from games.models import Game, Invitation, OnTimeout, Pulse, Status
from games.models.notice import ABOUT_A_TURN, Channel, NoInvitations, Notice, NoticeKind, NoticeState
from games.queries.seat_requests import answerable_by

from . import circles, timing

REMINDERS = (
    NoticeKind.REMINDER,
    NoticeKind.OVERDUE,
    NoticeKind.NUDGE,
    NoticeKind.WARNING,
    NoticeKind.SEAT_ASKED,
    NoticeKind.FREED,
    NoticeKind.RESTING,
    NoticeKind.ORGANISER,
    NoticeKind.CHAMPION,  # It only ever goes with another.
)
UNTIL_THE_SWEEP_HAS_BEEN = timedelta(seconds=2)
WHILE_ALL_CLOCKS_ARE_PAUSED = timedelta(minutes=1)
WHILE_THE_GAME_IS_PAUSED = timedelta(days=1)


def verdict(notice: Notice, pulse: Pulse, now: datetime, *, hurry: bool = False) -> NoticeState | datetime:
    """The state to close it with, or the time from which it may go.

    `hurry` is for one that would go with another, and skips the short delay.
    """
    user = notice.user
    if not _is_true(notice, now) or (user and not user.is_active):
        return NoticeState.DROPPED
    if not _is_wanted(notice, user):
        return NoticeState.UNWANTED
    if awaits_the_sweep(notice, pulse, now):
        return now + UNTIL_THE_SWEEP_HAS_BEEN
    if notice.member and circles.is_held(notice, notice.member, with_another=hurry):
        return now + circles.WHILE_IT_IS_HELD
    if notice.kind == NoticeKind.CHAMPION:
        return now
    # `held_since` is the earlier only if the machine's clock has been set back.
    game, since = notice.game, min(notice.created_at, notice.held_since or notice.created_at)
    if game and notice.kind == NoticeKind.REMINDER:
        if pulse.clocks_paused:
            return now + WHILE_ALL_CLOCKS_ARE_PAUSED
        since = timing.reminder_time(game, user) or now + WHILE_THE_GAME_IS_PAUSED
    ripe = since if hurry else since + timing.delay_of(notice.kind)
    if ripe > now or user is None or notice.kind == NoticeKind.HANDOVER:
        return ripe
    return timing.held_until(notice, user, since, now)


def awaits_the_sweep(notice: Notice, pulse: Pulse, now: datetime) -> bool:
    """Whether the deadline that the message would name is about to be enforced, or moved for downtime."""
    game = notice.game
    if game is None or notice.kind not in ABOUT_A_TURN or pulse.clocks_paused:
        return False
    if game.owed_fresh_turn or pulse.was_long_down(now):  # A new notice is about to take this one's place.
        return True
    return bool(game.deadline and (game.deadline <= now or pulse.stopped_since(now)))


def _is_true(notice: Notice, now: datetime) -> bool:
    game, seat = notice.game, notice.seat
    if game is None:
        return notice.member is not None and circles.is_true(notice, notice.member, now)
    if notice.invitation:
        return _is_open(notice.invitation, game, notice.user)
    if notice.freed_seat:
        return not game.seats.filter(user=notice.user).exists()
    if seat is None or seat.user is None:
        return False
    if notice.kind in ABOUT_A_TURN:
        waits = (game.turn, game.to_move) == (notice.turn, seat.index) and not game.asleep
        waits = waits and not (game.overdue_since and notice.kind == NoticeKind.REMINDER)
        # Someone who began a turn knows of it, but still needs the reminder if they leave it unfinished.
        return waits and (notice.kind == NoticeKind.REMINDER or game.version == notice.version)
    match notice.kind:
        case NoticeKind.OVERDUE:
            return game.overdue_since is not None and game.turn == notice.turn and seat.is_person
        case NoticeKind.STARTED if game.play_ahead:
            return game.status == Status.PLAYING and seat.is_person and not seat.turned_to
        case NoticeKind.STARTED:
            has_played = game.moves.filter(seat=seat.index).exists()
            return game.status == Status.PLAYING and seat.is_person and not has_played
        case NoticeKind.MISSED:
            return seat.misses > 0 or (seat.resigned and game.on_timeout == OnTimeout.FORFEIT)
        case NoticeKind.WARNING:
            return not game.is_timed and game.due_at is not None and game.due_at <= now + timing.WARNING_AHEAD
        case NoticeKind.SEAT_ASKED:
            return answerable_by(seat.user.pk).filter(seat__game=game).exists()
        case NoticeKind.HANDOVER:
            return seat.is_provisional
    return True


def _is_open(invitation: Invitation, game: Game, user: User | None) -> bool:
    is_seated = user is not None and game.seats.filter(user=user).exists()
    return game.status == Status.WAITING and not (invitation.declined or is_seated)


def _is_wanted(notice: Notice, user: User | None) -> bool:
    if notice.kind == NoticeKind.INVITATION and notice.address and NoInvitations.covers(notice.address):
        return False
    if user is None:
        return True
    if notice.channel == Channel.PUSH:
        return user.has_push
    if notice.channel == Channel.CHAT:
        return user.has_chat
    if notice.kind == NoticeKind.HANDOVER:  # A warning, which no choice of reminders turns off.
        return bool(user.mail_to)
    return user.gets_mail and (user.mail_mode != MailMode.REMINDERS or notice.kind in REMINDERS)
