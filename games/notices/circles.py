"""A circle's own news, which is about no game: writing it down, and whether it is still true."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta

from django.utils import timezone

from accounts.models import User
from games.models import Circle, Member, SeatRequest
from games.models.notice import Channel, Notice, NoticeKind
from games.queries.circle_wins import champions_of
from games.queries.circles import is_asleep, month_at, months_on

from . import timing
from .owed import channels_of

MOST_ASKED_A_DAY = 3
WHILE_IT_IS_HELD = timedelta(days=1)


def tell_joined(member: Member) -> None:
    others = member.circle.members.adults().exclude(user=member.user_id).select_related("user")
    _write(NoticeKind.JOINED, member, [other.user for other in others])


def invite_to_circle(*, sender: Member, users: Iterable[User]) -> None:
    _write(NoticeKind.INVITATION, sender, users)


def tell_resting(member: Member) -> None:
    Notice.objects.waiting().filter(member=member, kind=NoticeKind.RESTING, leased_until=None).delete()
    _write(NoticeKind.RESTING, member, [member.user])


def tell_organiser(member: Member) -> None:
    _write(NoticeKind.ORGANISER, member, [member.user])


def tell_champions(circle: Circle, month: date) -> None:
    """These never go alone, but with each reader's next notice."""
    for member in circle.members.adults().select_related("user"):
        _write(NoticeKind.CHAMPION, member, [member.user], month)


def tell_asked_back(member: Member, to: Iterable[Member]) -> None:
    """Anyone with an old link can ask, so each reader hears of only a few a day."""
    now = timezone.now()
    today = Notice.objects.filter(
        kind=NoticeKind.SEAT_ASKED, channel=Channel.MAIL, created_at__range=(now - timedelta(days=1), now)
    )
    readers = [one.user for one in to if today.filter(reader=one.user_id).count() < MOST_ASKED_A_DAY]
    _write(NoticeKind.SEAT_ASKED, member, readers)


def tell_handed_over(member: Member, lost: User) -> None:
    _write(NoticeKind.HANDOVER, member, [lost])


def is_true(notice: Notice, member: Member, now: datetime) -> bool:
    circle = member.circle
    belongs = circle.members.adults().filter(user=notice.reader_id).exists()
    match notice.kind:
        case NoticeKind.INVITATION:
            return not belongs and circle.invited.filter(pk=notice.reader_id or 0).exists()
        case NoticeKind.HANDOVER:
            return member.handover is not None and member.handover.lost_id == notice.reader_id
        case NoticeKind.SEAT_ASKED:
            return belongs and SeatRequest.objects.filter(member=member, answered=False).exists()
        case NoticeKind.RESTING:
            return belongs and member.rests and member.left_at is None
        case NoticeKind.ORGANISER if not member.is_organiser:
            return False
        case NoticeKind.CHAMPION:
            return belongs and notice.month == months_on(month_at(circle, now), -1)
    is_silent = circle.paused or is_asleep(circle.members.select_related("user"), now)
    return belongs and member.left_at is None and not is_silent


def is_held(notice: Notice, member: Member, *, with_another: bool) -> bool:
    """A rest is told once the circle deals again, and a champion once that gives no result away."""
    if notice.month and notice.reader_id:
        may_go = with_another and not member.circle.paused
        return not (may_go and champions_of(member.circle, notice.month, notice.reader_id))
    return notice.kind == NoticeKind.RESTING and member.circle.paused


def _write(
    kind: NoticeKind, member: Member, readers: Iterable[User | None], month: date | None = None
) -> None:
    now = timezone.now()
    times = {"created_at": now, "held_since": now, "due_at": now + timing.delay_of(kind)}
    Notice.objects.bulk_create(
        Notice(member=member, reader=reader, month=month, kind=kind, channel=channel, **times)
        for reader in filter(None, readers)
        for channel in channels_of(reader)
    )
