"""A guest who has lost their session asks for their seat, and somebody who knows them answers."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import Enum, auto

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.models.user import User, lock_all
from accounts.sign_in_links import guest_for_personal_token, personal_token
from games.errors import Forbidden, Refused, Stale
from games.models import Game, Seat, SeatRequest, Status
from games.models.notice import Channel, Notice, NoticeKind
from games.notices.owed import drafts, one_a_user
from games.queries.access import Visitor, visit
from games.queries.pupils import is_pupil_of
from games.queries.seat_requests import all_requests_held, answerable_by, shown_to

from . import handovers
from .change import Change
from .transaction import change_each, changing, lock_user

MOST_UNANSWERED = 3
MOST_TOLD_A_DAY = 5  # A stranger who guesses a name could otherwise send a host a mail for every game.
CODE_DIGITS = "23456789"
BROWSER_PART = 32  # The letters at the end of a key.


class Answer(Enum):
    YES = auto()
    NO = auto()
    LEFT_TO_THE_HOST = auto()
    TOO_LATE = auto()  # Answered already, or no longer applies. Nothing has changed.


def code_of(key: str) -> str:
    """The number that the asker reads out. It needs no row, so it gives away nothing about a game."""
    digest = salted_hmac("seat request", browser_of(key), algorithm="sha256").digest()
    return "".join(CODE_DIGITS[byte % len(CODE_DIGITS)] for byte in digest[:4])


def browser_of(key: str) -> str:
    """How all the keys of one browser end."""
    return key[-BROWSER_PART:]


def ask_for_seat(*, seats: Sequence[Seat], name: str, key: str, asker: User | None = None) -> None:
    """Ask for whichever of these seats is the asker's. It never refuses, as that would tell of the game.

    Whoever holds `key` gets the answer. Asking again replaces what they asked before.
    """
    _forget(SeatRequest.objects.filter(key=key).exclude(seat__in=seats, answered=False))
    for wanted in seats:
        with changing(wanted.game_id) as change:
            for seat in change.seats:
                if seat.pk == wanted.pk and seat.user and seat.user.is_guest:
                    fits = name.casefold() in (seat.name.casefold(), seat.user.name.casefold())
                    _ask(change, seat, key, asker, typed_name="" if fits else name)
                    newest = seat.requests.filter(answered=False).order_by("-pk")
                    SeatRequest.objects.filter(pk__in=[row.pk for row in newest[MOST_UNANSWERED:]]).delete()
        # Whoever waits for this player at another table, such as a rematch, is shown the request there.
        awaiting = Game.objects.filter(status=Status.WAITING, invitations__user=wanted.user_id or 0)
        change_each(awaiting, _redraw)


def _redraw(change: Change) -> None:
    change.shows = True


def withdraw(*, keys: Sequence[str], user: User) -> None:
    """The browser that asked has signed in as a player whom it asked for. A yes would now split them."""
    asked = all_requests_held(keys).filter(answered=False)
    _forget(asked.filter(key__in=asked.filter(seat__user=user).values("key")))


@transaction.atomic
def answer(*, game_id: str, visitor: Visitor, request_id: int, approve: bool) -> Answer:
    """A yes is to the one seat that the approver picked, and a no to the whole request."""
    viewer, approver_id = visit(game_id, visitor).viewer, visitor.user_id or 0
    this_one = SeatRequest.objects.filter(pk=request_id)
    concerned = this_one.values_list("seat__user", "seat__handover__lost").first() or ()
    locked = {user.pk: user for user in lock_all(User.objects.filter(pk__in=[approver_id, *concerned]))}
    whole = SeatRequest.objects.filter(key__in=this_one.values("key"))
    answerable = answerable_by(approver_id).filter(pk__in=whole)
    shown = shown_to(approver_id, answerable)
    asked = shown.filter(pk=request_id, seat__user__in=locked).first()
    if not (asked and asked.seat.user_id and answerable.filter(seat__game=game_id).exists()):
        if viewer.is_host or (viewer.belongs and not this_one.filter(answered=False).exists()):
            return Answer.TOO_LATE
        raise Forbidden(_("Only the host can do that."))
    guest, approver = locked[asked.seat.user_id], locked[approver_id]
    if not approve:
        _close(whole.filter(Q(pk__in=shown) | Q(seat__user=approver)))
        return Answer.NO
    if not answerable.filter(pk=request_id).exists():
        _close(whole.exclude(pk=request_id))
        return Answer.LEFT_TO_THE_HOST
    if is_pupil_of(guest, approver):
        _restore(guest, asked)
        return Answer.YES
    return _vouch_for(asked, guest, approver)


@transaction.atomic
def restore_guest(*, guest: User, code: str) -> None:
    """On an admin's word, let in the browser whose screen shows this `code`, to all of the guest's games."""
    lock_user(guest)
    if not (guest.is_guest and guest.is_active):
        raise Refused(_("Only a guest can be let back in this way."))
    asked = SeatRequest.objects.filter(seat__user=guest, answered=False, code=code).order_by("pk").last()
    if asked is None:
        raise Stale(_("Nobody is asking for this player’s seat with that number."))
    _restore(guest, asked)


def _ask(change: Change, seat: Seat, key: str, asker: User | None, typed_name: str) -> None:
    fields = {"code": code_of(key), "asker": asker, "typed_name": typed_name}
    asked = SeatRequest.objects.update_or_create(seat=seat, key=key, defaults=fields)[0]
    if not seat.asked_back:
        # The game may be waiting for the very seat that was lost, and then nothing else brings them back.
        for other in one_a_user(change.seats):
            answers = answerable_by(other.user_id or 0).filter(pk=asked.pk).exists()
            if answers and _told_today(other, change.now) < MOST_TOLD_A_DAY:
                Notice.objects.bulk_create(drafts(change.game, other, NoticeKind.SEAT_ASKED, change.now))
    seat.asked_back = change.shows = True


def _told_today(seat: Seat, now: datetime) -> int:
    told = Notice.objects.filter(seat__user=seat.user_id, kind=NoticeKind.SEAT_ASKED, channel=Channel.MAIL)
    return told.filter(created_at__range=(now - timedelta(days=1), now)).count()


def _restore(guest: User, asked: SeatRequest) -> None:
    # If the browser that asked holds the seats, it is about to be asked whether it is both.
    if not guest.handovers.filter(taker=asked.asker_id or 0).exists():
        handovers.take_back(user=guest)
    _grant(asked, guest, personal_token(guest))


def _vouch_for(asked: SeatRequest, guest: User, approver: User) -> Answer:
    seat, lost = asked.seat, guest
    if not handovers.shared_tables(guest, approver).filter(pk=seat.game_id).exists():
        return Answer.TOO_LATE
    if seat.handover and seat.is_provisional:
        # Start again from the guest who had it first, or a second request would end their right to object.
        lost = seat.handover.lost
        if not (lost.is_guest and lost.is_active):
            return Answer.TOO_LATE
        handovers.undo(seat.handover)
    # A browser that has had a yes from another host is somebody by now, though it may not know yet.
    granted = _of_same_browser(asked).exclude(granted_sign_in="").values_list("granted_sign_in", flat=True)
    askers = [
        *User.objects.filter(pk=asked.asker_id or 0),
        *filter(None, map(guest_for_personal_token, granted)),
    ]
    taker = handovers.hand_over(lost=lost, approver=approver, askers=askers).taker
    assert taker
    _grant(asked, taker, "" if taker.pk == asked.asker_id else personal_token(taker))
    seat.refresh_from_db()
    seat.user = lost  # For the choice of channels only. It is not saved.
    Notice.objects.bulk_create(drafts(seat.game, seat, NoticeKind.HANDOVER, timezone.now()))
    return Answer.YES


def _grant(asked: SeatRequest, player: User, token: str) -> None:
    """A yes settles every request for the seats that are now this player's. Those for others stay open."""
    settled = SeatRequest.objects.filter(answered=False, seat__user=player)
    granted = _of_same_browser(asked).filter(Q(pk=asked.pk) | Q(pk__in=settled))
    granted.update(approved=True, granted_sign_in=token)
    _close(settled | SeatRequest.objects.filter(answered=False, key__in=granted.values("key")))


def _of_same_browser(asked: SeatRequest) -> QuerySet[SeatRequest]:
    return SeatRequest.objects.filter(key__endswith=browser_of(asked.key))


def _forget(requests: QuerySet[SeatRequest]) -> None:
    rows = SeatRequest.objects.filter(pk__in=list(requests.values_list("pk", flat=True)))
    _close(rows.filter(answered=False))
    rows.delete()


def _close(requests: QuerySet[SeatRequest]) -> None:
    rows = dict(requests.values_list("pk", "seat__game"))
    SeatRequest.objects.filter(pk__in=rows).update(answered=True)

    def update_signs(change: Change) -> None:
        for seat in change.seats:
            seat.asked_back = seat.requests.filter(answered=False).exists()

    change_each(Game.objects.filter(pk__in=rows.values()), update_signs)
