"""Seats going from one player to another, and going back.

Another player's word is weak proof. So it moves only the seats at tables that the two share, to a guest of
the same name, and for three days the lost guest can undo that.
"""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from accounts.guests import create_guest
from accounts.models.user import User, end_of_keeping
from games.models import Game, Handover, Invitation, Seat, Status
from games.queries.members import has_a_place, share_a_circle
from games.queries.together import share_a_table

from . import clock, seating
from .change import Change
from .transaction import change_each, lock_user

# Sent with the `handover` before any game is locked, for circles.
handing_over, undoing = Signal(), Signal()


@transaction.atomic
def hand_over(*, lost: User, approver: User, askers: Sequence[User] = ()) -> Handover:
    """Give the lost guest's seats at the approver's tables to whoever asked, or to a new guest like them."""
    known = next((asker for asker in askers if _is_same_person(asker, lost)), None)
    taker = known or _double_of(lost)
    taker.handovers.filter(taker=lost).delete()  # The seats are going back to where they came from.
    handover = Handover.objects.create(lost=lost, taker=taker, taker_is_new=not known, approver=approver)
    User.objects.filter(pk=lost.pk).update(handed_over=True, kept_until=end_of_keeping())
    handing_over.send(Handover, handover=handover)

    def move(change: Change) -> None:
        seats = seats_of_user(change, lost)
        if not any(seat.is_provisional for seat in seats):  # Those are still somebody else's to take back.
            for seat in seats:
                seat.handover, seat.came_by_handover = handover, True
            move_seats(change, lost, taker)

    change_each(shared_tables(lost, approver), move)
    invited = lost.invitations.filter(
        Q(game__in=Game.objects.of(approver)) | Q(game__rematch_of__in=handover.seats.values("game"))
    )
    invited.exclude(game__invitations__user=taker).update(user=taker)
    return handover


def shared_tables(lost: User, approver: User) -> QuerySet[Game]:
    """A pupil's seats in a club stay with their card, and are for the club's host to restore.

    The tables that a circle dealt to a child follow only with the child.
    """
    childrens = lost.seats.filter(is_companion=True, game__pairing__isnull=False).values("game")
    return Game.objects.of(approver).played_by(lost.pk).exclude(club__players=lost).exclude(pk__in=childrens)


@transaction.atomic
def take_back(*, user: User) -> int:
    """The lost guest has turned up, so undo every handover that can still be undone. Returns how many."""
    lock_user(user)
    handovers = list(user.handovers.provisional())
    for handover in handovers:
        undo(handover)
    user.handed_over = False
    user.save(update_fields=["handed_over"])
    return len(handovers)


def give_back(user: User) -> None:
    """Before a player is sent away, return the seats that are not yet theirs to give up."""
    provisional = Handover.objects.provisional()
    on_loan = Q(pk__in=user.seats.values("handover")) | Q(pk__in=user.memberships.adults().values("handover"))
    for handover in provisional.filter(on_loan):
        handover.taker_is_new = False  # What becomes of them is the caller's business.
        undo(handover)


def undo(handover: Handover) -> None:
    """Give the seats back, with the rematches since, and a new guest's other games with the approver."""
    takers = User.objects.filter(pk=handover.taker_id or 0)
    lost, taker = handover.lost, takers.select_for_update(no_key=True).first()  # Who may be sitting down.
    undoing.send(Handover, handover=handover)
    if taker and handover.taker_is_new and handover.approver:
        since = taker.seats.filter(game__in=Game.objects.of(handover.approver), handover=None)
        since.update(handover=handover)

    def move_back(change: Change) -> None:
        held = [seat for seat in change.seats if seat.handover_id == handover.pk]
        for holder in {seat.user for seat in held if seat.user}:
            move_seats(change, holder, lost)
        for seat in held:
            seat.handover, seat.came_by_handover = None, False

    change_each(Game.objects.filter(pk__in=handover.seats.values("game")), move_back)
    if taker and handover.taker_is_new:
        move_invitations(taker, lost)
        if taker.is_guest and not has_a_place(taker):
            taker.delete()
    handover.delete()


def move_seats(change: Change, giver: User, taker: User) -> None:
    """At a table where both sit, the giver's seat is freed, or after the deal left to a bot."""
    game = change.game
    taker_sits_here = any(seat.user_id == taker.pk for seat in change.seats)
    if game.host_id == giver.pk:
        game.host, game.creation_key = taker, ""
    for seat in seats_of_user(change, giver):
        if seat.is_companion:
            seat.user = taker
        elif not taker_sits_here:
            seat.user, seat.name = taker, seating.own_name(change, seat, taker.name)
        elif game.status == Status.WAITING:
            seating.remove(change, [seat])
        else:
            seat.user, seat.name, seat.absent = None, "", seat.is_person and game.status == Status.PLAYING
    if game.status != Status.FINISHED and giver.vacation_until != taker.vacation_until:
        clock.adjust(game, change.seats, change.now)


def move_invitations(giver: User, taker: User) -> None:
    Invitation.objects.filter(sender=giver).update(sender=taker)
    giver.invitations.exclude(game__invitations__user=taker).update(user=taker)
    taker.invitations.filter(game__seats__user=taker).delete()


def seats_of_user(change: Change, user: User) -> list[Seat]:
    return [seat for seat in change.seats if seat.user_id == user.pk]


def _is_same_person(asker: User, lost: User) -> bool:
    """Devices are shared, so being signed in on the one that asked is not enough."""
    alike = asker.name.casefold() == lost.name.casefold() or lost.handovers.filter(taker=asker).exists()
    are_two = asker.is_pupil or share_a_table(asker, lost) or share_a_circle(asker, lost)
    return alike and asker.is_active and not are_two


def _double_of(lost: User) -> User:
    """It has the lost guest's name, face, language and time off, but not their address, which is private."""
    guest = create_guest(lost.name, face=lost.face, time_zone=lost.time_zone)
    guest.language, guest.language_chosen = lost.language, bool(lost.language)
    guest.quiet_from, guest.quiet_until, now = lost.quiet_from, lost.quiet_until, timezone.now()
    if lost.vacation_until and lost.vacation_until > now:
        guest.vacation_until = guest.vacations.create(starts_at=now, ends_at=lost.vacation_until).ends_at
    guest.save()
    return guest
