"""Notices that come from something other than a move, and notices that are no longer needed."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.errors import Forbidden, Refused
from games.models import Game, Invitation, Seat
from games.models.notice import Notice, NoticeKind, NoticeState
from games.notices import timing
from games.notices.owed import drafts, one_a_user
from games.queries.access import Visit, Visitor
from games.queries.nudges import BETWEEN_NUDGES, why_not_nudge
from games.queries.table import seats_of

from .transaction import changing

CLOSED_NOTICES_KEPT = timedelta(days=30)


def drop_seen(game: Game, mine: Sequence[Seat], turn: int) -> None:
    """Drop the notices of a turn that was seen at the table. Only a reminder is still owed."""
    seen = game.notices.filter(
        kind__in=[*timing.DELAYED, NoticeKind.NUDGE],
        seat__in=mine,
        turn__lte=min(turn, game.turn),
        state__in=[NoticeState.WAITING, NoticeState.UNWANTED],
    )
    seen.update(state=NoticeState.DROPPED, closed_at=timezone.now())


def put_off(game: Game, mine: Sequence[Seat], now: datetime) -> None:
    """The player is at the table, turning cards over: what is owed to them waits out its delay anew."""
    due_at = now + timing.delay_of(NoticeKind.TURN)
    owed = game.notices.waiting().filter(kind__in=timing.DELAYED, seat__in=mine)
    owed.filter(due_at__lt=due_at, leased_until=None).update(due_at=due_at)


def nudge(*, game_id: str, visitor: Visitor) -> Visit:
    """Tell the mover that they are waited for. Does nothing if the mover gets no reminders."""
    with changing(game_id) as change:
        visit = change.visit(visitor)
        if reason := why_not_nudge(visit):
            raise Refused(reason)
        if change.mover and visit.table.seats[change.mover.index].gets_reminders:
            change.seats[visit.viewer.own_seats[0]].nudged_at = change.now
            # Three people who wait make one nudge, not three.
            earlier = change.mover.notices.filter(kind=NoticeKind.NUDGE, turn=change.game.turn)
            if not earlier.filter(
                created_at__gt=change.now - BETWEEN_NUDGES, created_at__lte=change.now
            ).exists():
                Notice.objects.bulk_create(drafts(change.game, change.mover, NoticeKind.NUDGE, change.now))
    return change.visit(visitor)


def announce_invitation(*, invitation: Invitation) -> None:
    """Store an invitation's notices.

    Call it in the transaction that stores the invitation. The sender never learns of a refusal.
    """
    if invitation.user is None and (invitation.sender.is_guest or not invitation.sender.email):
        raise Forbidden(_("Only members can send invitations by email."))
    same = (
        Q(invitation__user=invitation.user)
        if invitation.user
        else Q(invitation__address__iexact=invitation.address)
    )
    if not invitation.game.notices.filter(same).exists():
        Notice.objects.bulk_create(drafts(invitation.game, invitation, NoticeKind.INVITATION, timezone.now()))


def retry(*, notice_id: int) -> bool:
    """Look at a failed or waiting notice now. It is checked as ever, so a stale one is dropped."""
    now = timezone.now()
    notice = Notice.objects.filter(pk=notice_id, state__in=[NoticeState.WAITING, NoticeState.FAILED])
    return bool(notice.update(state=NoticeState.WAITING, due_at=now, closed_at=None))


def warn_idle_tables() -> None:
    """Warn the people at each table that will soon be abandoned, once for each spell of idleness."""
    now = timezone.now()
    idle = Game.objects.filter(
        Q(turn_seconds=None) | Q(asleep=True) | Q(overdue_since__isnull=False) | Q(started_at=None),
        due_at__lte=now + timing.WARNING_AHEAD,
        clock_starts_at__lte=now,
    )
    for game_id in list(idle.values_list("id", flat=True)):
        with transaction.atomic():
            game = idle.select_for_update(no_key=True).filter(pk=game_id).first()
            if (
                game
                and not game.notices.filter(
                    kind=NoticeKind.WARNING, created_at__gt=game.clock_starts_at, created_at__lte=now
                ).exists()
            ):
                for seat in one_a_user(seat for seat in seats_of(game) if seat.is_person):
                    Notice.objects.bulk_create(drafts(game, seat, NoticeKind.WARNING, now))


def clear_away_notices() -> None:
    Notice.objects.filter(closed_at__lt=timezone.now() - CLOSED_NOTICES_KEPT).delete()
