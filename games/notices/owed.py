"""Writing down what is owed. Whether it is still true and wanted is asked later, by `checks`."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from accounts.models import User
from games.models import FreedSeat, Game, Invitation, Seat
from games.models.notice import Channel, Notice, NoticeKind

from . import timing
from .news import News


def write_notices(game: Game, seats: list[Seat], news: News, now: datetime) -> None:
    """Store the notices that a change makes owed, in its transaction."""
    is_announced = news.turn_began or news.turn_renewed
    mover = seats[game.to_move] if is_announced and game.to_move is not None else None
    owed: list[tuple[Seat | FreedSeat, NoticeKind]] = [(seat, NoticeKind.MISSED) for seat in news.missed]
    if news.freed:
        owed.append((news.freed, NoticeKind.FREED))
    if news.ended:
        told = [seat for seat in seats if seat.is_person or seat in news.missed]
        knows = None if news.actor and news.actor.has_cards_to_turn else news.actor
        owed += [(seat, NoticeKind.ENDED) for seat in one_a_user(told, but=[knows])]
    elif news.fell_overdue:
        late = [seat for seat in seats if seat.index == game.to_move]
        owed += [(seat, NoticeKind.OVERDUE) for seat in late + one_a_user(_people(seats), but=late)]
    elif news.started:
        owed += [(seat, NoticeKind.STARTED) for seat in one_a_user(_people(seats), but=[news.actor, mover])]
    if mover:
        owed.append((mover, NoticeKind.TURN))
        if timing.has_reminders(game):
            owed.append((mover, NoticeKind.REMINDER))

    if mover or news.missed or news.ended:
        game.notices.overtaken(by_turn_of=mover).delete()
    elif news.clock_moved and not news.actor:
        # A player's own action only ever puts a clock back, and the check before sending sees to that.
        waiting = game.notices.waiting()
        waiting.filter(kind__in=[NoticeKind.REMINDER, NoticeKind.WARNING]).update(due_at=now)
        # A reminder that went before a vacation or a pause named another deadline.
        again = news.clock_was_held and timing.has_reminders(game)
        if again and game.to_move is not None and not waiting.filter(kind=NoticeKind.REMINDER).exists():
            owed.append((seats[game.to_move], NoticeKind.REMINDER))
    Notice.objects.bulk_create([notice for seat, kind in owed for notice in drafts(game, seat, kind, now)])


def drafts(game: Game, to: Seat | Invitation | FreedSeat, kind: NoticeKind, now: datetime) -> list[Notice]:
    """Unsaved notices, one for each way of reaching the player.

    Mail is drafted even without an address, as there may be one by the time that it is due.
    """
    is_reminder = kind == NoticeKind.REMINDER
    due_at = timing.reminder_time(game, to.user) if is_reminder else now + timing.delay_of(kind)
    return [
        Notice(
            game=game,
            seat=to if isinstance(to, Seat) else None,
            invitation=to if isinstance(to, Invitation) else None,
            freed_seat=to if isinstance(to, FreedSeat) else None,
            kind=kind,
            channel=channel,
            turn=game.turn,
            version=game.version,
            created_at=now,
            held_since=now,
            due_at=due_at or now,
        )
        for channel in channels_of(to.user)
    ]


def channels_of(user: User | None) -> Iterator[Channel]:
    yield Channel.MAIL
    if user and user.has_push:
        yield Channel.PUSH
    if user and user.has_chat:
        yield Channel.CHAT


def _people(seats: Iterable[Seat]) -> list[Seat]:
    return [seat for seat in seats if seat.is_person]


def one_a_user(seats: Iterable[Seat], *, but: Iterable[Seat | None] = ()) -> list[Seat]:
    """One seat for each user, so that a parent hears once. The users of the seats in `but` are left out."""
    left_out = {None, *(seat.user_id for seat in but if seat)}
    own_seats_last = sorted(seats, key=lambda seat: not seat.is_companion)
    return list({seat.user_id: seat for seat in own_seats_last if seat.user_id not in left_out}.values())
