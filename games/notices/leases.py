"""Taking notices out of the outbox for one message, and noting what became of them."""

import logging
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError, connection, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import User
from accounts.sending.failures import (
    Declined,
    NoSuchAddress,
    NotNow,
    Rejected,
    TooFast,
    Unconfirmed,
    Undelivered,
    Unreachable,
)
from games.errors import kind_and_place
from games.models import Pulse
from games.models.notice import ABOUT_A_TURN, Channel, Notice, NoticeKind, NoticeState

from . import checks, timing

logger = logging.getLogger(__name__)

DATABASE_ERRORS = (OperationalError, InterfaceError)  # Never a notice's fault: a later sweep tries again.
LEASE = timedelta(seconds=90)
FIRST_RETRY, SLOWEST_RETRY = timedelta(seconds=5), timedelta(minutes=15)
MOST_ATTEMPTS = 500  # About five days, as long as mail servers themselves try.
MOST_UNCONFIRMED = 3
# A handover's notice is not for whoever has the seat, and an invitation has its own way to refuse more.
GO_ALONE = (NoticeKind.HANDOVER, NoticeKind.INVITATION)


def free(channel: str, now: datetime) -> QuerySet[Notice]:
    unleased = Q(leased_until=None) | Q(leased_until__lte=now)
    return Notice.objects.waiting().filter(unleased, channel=channel)


@transaction.atomic
def lease(channel: str, notice_id: int) -> list[Notice]:
    """Settle a due notice. If it is to go now, lease it and those that go in the same message.

    They are returned as they were before the lease.
    """
    now = timezone.now()
    rows = free(channel, now).select_for_update(of=["self"], skip_locked=True)
    if not (found := _in_full(rows.filter(pk=notice_id, due_at__lte=now))):
        return []
    first, pulse = found[0], Pulse.load()
    verdict = _verdict(first, pulse, now)
    if isinstance(verdict, NoticeState):
        close([first], verdict)
        return []
    if verdict > now:
        _rows([first]).update(due_at=verdict)
        return []
    notices = [first, *_going_with(first, rows, pulse, now), *_circles_news(first, rows, pulse, now)]
    names = ",".join(sorted(f"{notice.pk}:{notice.game_id}" for notice in notices))
    earlier_id = first.message_id if channel == Channel.MAIL else ""  # Only a mail is repeated as it was.
    message_id = earlier_id or salted_hmac("message", names).hexdigest()[:32]
    _rows(notices).update(
        leased_until=now + LEASE, due_at=now + LEASE, attempts=F("attempts") + 1, message_id=message_id
    )
    return notices


@contextmanager
def renewed(notices: Sequence[Notice]) -> Iterator[None]:
    """Keep the lease while a slow server is waited for. It stays short, so that a crash delays little."""
    done = threading.Event()

    def renew() -> None:
        with closing(connection):
            while not done.wait(LEASE.total_seconds() / 3):
                until = timezone.now() + LEASE
                with suppress(*DATABASE_ERRORS):
                    _rows(notices).exclude(leased_until=None).update(leased_until=until, due_at=until)

    threading.Thread(target=renew, name="lease", daemon=True).start()
    try:
        yield
    finally:
        done.set()


def still_true(leased: Sequence[Notice]) -> list[Notice]:
    """Those that may still go, read afresh, as reaching the server may have taken a while."""
    now, pulse, kept = timezone.now(), Pulse.load(), []
    ids_before = {notice.pk: notice.message_id for notice in leased}
    for notice in _in_full(_rows(leased)):
        verdict = _verdict(notice, pulse, now)
        if isinstance(verdict, NoticeState):
            close([notice], verdict)
        elif checks.awaits_the_sweep(notice, pulse, now):
            _rows([notice]).update(due_at=verdict, leased_until=None, message_id=ids_before[notice.pk])
        else:
            kept.append(notice)
    if kept and all(notice.kind == NoticeKind.CHAMPION for notice in kept):  # What it went with is stale.
        _rows(kept).update(due_at=now, leased_until=None, message_id="")
        return []
    return kept


def close(notices: Sequence[Notice], state: NoticeState, error: str = "") -> None:
    _rows(notices).update(state=state, closed_at=timezone.now(), leased_until=None, last_error=error)


def note_failure(notices: Sequence[Notice], failure: Undelivered) -> None:
    """Close the leased notices of one message, or say when they are tried again."""
    error, rows = str(failure), _rows(notices)
    logger.warning("%s was not sent: %s", notices[0], error)
    may_have_gone_before = bool(notices[0].message_id)
    if isinstance(failure, Unconfirmed):
        rows.update(unconfirmed=F("unconfirmed") + 1)
    elif not may_have_gone_before:
        rows.update(message_id="")  # They are free to go with other notices next time.
    if isinstance(failure, NoSuchAddress):
        User.objects.filter(mail_to=notices[0].address).update(mail_refused_at=timezone.now())
    if isinstance(failure, Unreachable):
        close(notices, NoticeState.UNWANTED, error)
        return
    close([notice for notice in notices if _is_hopeless(notice, failure)], NoticeState.FAILED, error)
    wait = min(FIRST_RETRY * 2 ** min(max(notice.attempts for notice in notices), 10), SLOWEST_RETRY)
    due_at = failure.until if isinstance(failure, TooFast) else timezone.now() + wait
    rows.update(due_at=due_at, leased_until=None, last_error=error)


def reopen_unwanted_mail(*, since: datetime, **details: object) -> None:
    """For when addresses were given up in error. The check before sending closes the rest again."""
    unwanted = Notice.objects.filter(channel=Channel.MAIL, state=NoticeState.UNWANTED, closed_at__gte=since)
    unwanted.update(state=NoticeState.WAITING, due_at=timezone.now(), closed_at=None)


def set_aside(notices: Sequence[Notice], error: Exception) -> None:
    if isinstance(error, DATABASE_ERRORS):
        raise error
    cause = kind_and_place(error)
    logger.error("%s is set aside: %s", notices[0], cause)
    close(notices, NoticeState.FAILED, cause)


def _is_hopeless(notice: Notice, failure: Undelivered) -> bool:
    """The notice is as it was before this attempt."""
    if isinstance(failure, Unconfirmed):
        return notice.unconfirmed + 1 >= MOST_UNCONFIRMED
    if isinstance(failure, Declined | NotNow):
        # What is about a turn ends with it. Other news stays true, and would be tried for ever.
        return notice.kind not in ABOUT_A_TURN and notice.attempts + 1 >= MOST_ATTEMPTS
    return isinstance(failure, Rejected)


def _going_with(first: Notice, rows: QuerySet[Notice], pulse: Pulse, now: datetime) -> Iterable[Notice]:
    if (user_id := _shared_by(first)) is None or (first.game_id is None and first.channel != Channel.MAIL):
        return
    others = rows.exclude(kind=NoticeKind.HANDOVER).filter(seat__user=user_id).exclude(pk=first.pk)
    if first.channel == Channel.MAIL:
        # What may have gone out already is repeated as it was: news added to it would be lost as a duplicate.
        others = others.filter(message_id=first.message_id)
    elif first.dealt_by_id:
        others = others.filter(Q(game=first.game_id) | Q(dealt_by=first.dealt_by_id))
    else:  # Otherwise only a mail has room for several games.
        others = others.filter(game=first.game_id)
    others = others.filter(Q(due_at__lte=now) | Q(attempts__gt=0) | ~Q(kind=NoticeKind.REMINDER))
    if not others.exists():  # As is usual, and this query is far cheaper to build than the full one.
        return
    games, held = {first.game_id}, []
    for notice in _in_full(others):
        verdict = _verdict(notice, pulse, now, hurry=True)
        if isinstance(verdict, NoticeState) or checks.awaits_the_sweep(notice, pulse, now):
            continue
        if verdict <= now:
            games.add(notice.game_id)
            yield notice
        elif notice.kind in (*timing.DELAYED, NoticeKind.NUDGE):
            held.append(notice)
    # A reminder that cannot wait for the digest brings the rest of its game's news along.
    yield from (notice for notice in held if notice.game_id in games)


def _circles_news(first: Notice, rows: QuerySet[Notice], pulse: Pulse, now: datetime) -> Iterable[Notice]:
    """A mail takes all of it along. Any other message takes a champion, and more of its own kind."""
    if (user_id := _shared_by(first)) is None:
        return
    others = rows.filter(reader=user_id).exclude(kind__in=GO_ALONE).exclude(pk=first.pk)
    if first.channel == Channel.MAIL:
        others = others.filter(message_id=first.message_id)
    elif first.member:
        others = others.filter(kind__in=[NoticeKind.CHAMPION, first.kind])
    else:
        others = others.filter(kind=NoticeKind.CHAMPION)
    for notice in others.order_by("pk"):
        verdict = _verdict(notice, pulse, now, hurry=True)
        if isinstance(verdict, datetime) and verdict <= now:
            yield notice


def _shared_by(first: Notice) -> int | None:
    """The user whose other notices may share its message."""
    if first.kind in GO_ALONE:
        return None
    return first.seat.user_id if first.seat else first.reader_id


def _verdict(notice: Notice, pulse: Pulse, now: datetime, *, hurry: bool = False) -> NoticeState | datetime:
    try:
        return checks.verdict(notice, pulse, now, hurry=hurry)
    except Exception as error:
        set_aside([notice], error)
        return NoticeState.FAILED


def _rows(notices: Sequence[Notice]) -> QuerySet[Notice]:
    return Notice.objects.waiting().filter(pk__in=[notice.pk for notice in notices])


def _in_full(notices: QuerySet[Notice]) -> list[Notice]:
    """Sorted here, as Django is slow to build an ordering over so many columns."""
    return sorted(notices.select_related("game", "seat__user", "invitation"), key=lambda notice: notice.pk)
