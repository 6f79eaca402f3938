"""A guest who has lost their session asks for their seat, and somebody who knows them answers."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.guests import original_of
from accounts.models import User
from accounts.sign_in_links import personal_token
from games.errors import Forbidden, NotFound, Refused, Stale
from games.models import Game, Seat, SeatRequest
from games.models.notice import Channel, Notice, NoticeKind
from games.notices.owed import drafts, one_a_user
from games.queries.access import Visitor, visit
from games.queries.pupils import is_pupil_of
from games.queries.seat_requests import answerable_by, seats_to_ask_for

from . import handovers
from .change import Change
from .lobby import game_of_invite
from .transaction import change_each, changing, lock_user

MOST_UNANSWERED = 3
MOST_TOLD_A_DAY = 5  # A stranger who guesses a name could otherwise send a host a mail for every game.
CODE_DIGITS = "23456789"


def code_of(key: str) -> str:
    """The number that the asker reads out. It needs no row, so it gives away nothing about a game."""
    digest = salted_hmac("seat request", key, algorithm="sha256").digest()
    return "".join(CODE_DIGITS[byte % len(CODE_DIGITS)] for byte in digest[:4])


def ask_for_seat(*, invite: str, seat_id: int, key: str, asker: User | None = None) -> None:
    """Ask for one of the seats that an invite shows. Whoever holds `key` gets the answer."""
    with changing(game_of_invite(invite).id) as change:
        seat = next((seat for seat in seats_to_ask_for(change.table()) if seat.id == seat_id), None)
        if seat is None:
            raise NotFound(_("That seat can’t be asked for."))
        others = SeatRequest.objects.filter(seat_id=seat.id, answered=False).exclude(key=key)
        if others.count() >= MOST_UNANSWERED:
            raise Refused(_("The host has been asked about this seat already. Please talk to them."))
        _ask(change, change.seats[seat.index], key, asker, seat.name)


def ask_by_name(*, seats: Sequence[Seat], name: str, key: str, asker: User | None = None) -> None:
    """Ask for whichever of these seats is the asker's. It never refuses, as that would tell of the game."""
    for wanted in seats:
        with changing(wanted.game_id) as change:
            for seat in change.seats:
                if seat.pk == wanted.pk and seat.user and seat.user.is_guest:
                    _ask(change, seat, key, asker, name)
                    newest = seat.requests.filter(answered=False).order_by("-pk")
                    SeatRequest.objects.filter(pk__in=[row.pk for row in newest[MOST_UNANSWERED:]]).delete()


@transaction.atomic
def answer(*, game_id: str, visitor: Visitor, request_id: int, approve: bool) -> bool:
    """Returns False, having changed nothing, if the request was answered already or no longer applies."""
    viewer = visit(game_id, visitor).viewer
    this_one = SeatRequest.objects.filter(pk=request_id, seat__game=game_id)
    guest = User.objects.select_for_update(no_key=True).filter(pk__in=this_one.values("seat__user")).first()
    asked = answerable_by(visitor.user_id or 0).filter(pk__in=this_one, seat__user=guest).first()
    if asked is None or guest is None:
        if viewer.is_host or (viewer.belongs and this_one.filter(answered=True).exists()):
            return False
        raise Forbidden(_("Only the host can do that."))
    if not approve:
        _close(this_one)
        return True
    approver = User.objects.get(pk=visitor.user_id or 0)
    if is_pupil_of(guest, approver):
        _restore(guest, asked)
        return True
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


def _ask(change: Change, seat: Seat, key: str, asker: User | None, name: str) -> None:
    typed_name = "" if name.casefold() == seat.name.casefold() else name
    fields = {"code": code_of(key), "asker": asker, "typed_name": typed_name}
    asked, is_new = SeatRequest.objects.get_or_create(seat=seat, key=key, defaults=fields)
    if not is_new:
        return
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
    _grant(asked, guest, personal_token(guest))
    if original_of(asked.asker) != guest:  # If that browser holds the seats, its sign-in joins the two.
        handovers.take_back(user=guest)


def _vouch_for(asked: SeatRequest, guest: User, approver: User) -> bool:
    seat, lost = asked.seat, guest
    if not handovers.shared_tables(guest, approver).filter(pk=seat.game_id).exists():
        return False
    if seat.handover and seat.is_provisional:
        # Start again from the guest who had it first, or a second request would end their right to object.
        lost = seat.handover.lost
        if not (lost.is_guest and lost.is_active):
            return False
        handovers.undo(seat.handover)
        asked.refresh_from_db()
    _grant(asked, lost, "")
    handover = handovers.hand_over(lost=lost, approver=approver, asker=asked.asker)
    if handover.taker and handover.taker_is_new:
        SeatRequest.objects.filter(pk=asked.pk).update(granted_sign_in=personal_token(handover.taker))
    seat.refresh_from_db()
    seat.user = lost  # For the choice of channels only. It is not saved.
    Notice.objects.bulk_create(drafts(seat.game, seat, NoticeKind.HANDOVER, timezone.now()))
    return True


def _grant(asked: SeatRequest, guest: User, token: str) -> None:
    """One yes settles everything else that this browser asked, and that anyone asked about this guest."""
    SeatRequest.objects.filter(pk=asked.pk).update(approved=True, granted_sign_in=token)
    unanswered = SeatRequest.objects.filter(answered=False)
    _close(unanswered.filter(key=asked.key) | unanswered.filter(seat__user=guest))


def _close(requests: QuerySet[SeatRequest]) -> None:
    rows = dict(requests.values_list("pk", "seat__game"))
    SeatRequest.objects.filter(pk__in=rows).update(answered=True)

    def update_signs(change: Change) -> None:
        for seat in change.seats:
            seat.asked_back = seat.requests.filter(answered=False).exists()

    change_each(Game.objects.filter(pk__in=rows.values()), update_signs)
