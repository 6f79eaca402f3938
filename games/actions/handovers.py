"""Seats going from one player to another, and going back.

Another player's word is weak proof. So it moves only the seats at tables that the two share, to a guest of
the same name, and for three days the lost guest can undo that.
"""

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.guests import create_guest
from accounts.models.user import User, end_of_keeping
from games.models import Game, Handover, Invitation, Seat, Status

from . import clock, seating
from .change import Change
from .transaction import change_each, lock_user


def hand_over(*, lost: User, approver: User, asker: User | None) -> Handover:
    """Give the lost guest's seats at the approver's tables to the asker, or else to a new guest like them."""
    taker = asker if asker and _is_same_person(asker, lost) else _double_of(lost)
    taker.handovers.filter(taker=lost).delete()  # The seats are going back to where they came from.
    handover = Handover.objects.create(lost=lost, taker=taker, taker_is_new=taker != asker, approver=approver)
    User.objects.filter(pk=lost.pk).update(handed_over=True, kept_until=end_of_keeping())

    def move(change: Change) -> None:
        seats = seats_of_user(change, lost)
        if not any(seat.is_provisional for seat in seats):  # Those are still somebody else's to take back.
            for seat in seats:
                seat.handover, seat.came_by_handover = handover, True
            move_seats(change, lost, taker)

    change_each(shared_tables(lost, approver), move)
    invited = lost.invitations.filter(game__in=_tables_of(approver))
    invited.exclude(game__invitations__user=taker).update(user=taker)
    return handover


def shared_tables(lost: User, approver: User) -> QuerySet[Game]:
    """A pupil's seats in a club stay with their card, and are for the club's host to restore."""
    return _tables_of(approver).filter(pk__in=lost.seats.values("game")).exclude(club__players=lost)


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
    for handover in Handover.objects.provisional().filter(seats__user=user).distinct():
        handover.taker_is_new = False  # What becomes of them is the caller's business.
        undo(handover)


def undo(handover: Handover) -> None:
    """Give the seats back, with the rematches since, and a new guest's other games with the approver."""
    lost, taker = handover.lost, handover.taker
    if taker and handover.taker_is_new and handover.approver:
        taker.seats.filter(game__in=_tables_of(handover.approver), handover=None).update(handover=handover)

    def move_back(change: Change) -> None:
        held = [seat for seat in change.seats if seat.handover_id == handover.pk]
        for holder in {seat.user for seat in held if seat.user}:
            move_seats(change, holder, lost)
        for seat in held:
            seat.handover, seat.came_by_handover = None, False

    change_each(Game.objects.filter(pk__in=handover.seats.values("game")), move_back)
    if taker and handover.taker_is_new:
        move_invitations(taker, lost)
        if taker.is_guest and not _tables_of(taker).exists():
            taker.delete()
    handover.delete()


def move_seats(change: Change, giver: User, taker: User) -> None:
    """At a table where both sit, the giver's seat is freed, or after the deal kept warm by a bot."""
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
        elif game.status == Status.PLAYING:
            seat.absent = seat.is_person
    if game.status != Status.FINISHED and giver.vacation_until != taker.vacation_until:
        clock.adjust(game, change.seats, change.now)


def move_invitations(giver: User, taker: User) -> None:
    Invitation.objects.filter(sender=giver).update(sender=taker)
    giver.invitations.exclude(game__invitations__user=taker).update(user=taker)


def seats_of_user(change: Change, user: User) -> list[Seat]:
    return [seat for seat in change.seats if seat.user_id == user.pk]


def _tables_of(user: User) -> QuerySet[Game]:
    return Game.objects.filter(Q(pk__in=user.seats.values("game")) | Q(host=user))


def _is_same_person(asker: User, lost: User) -> bool:
    """Devices are shared, so being signed in on the one that asked is not enough."""
    alike = asker.name.casefold() == lost.name.casefold() or lost.handovers.filter(taker=asker).exists()
    return alike and asker.is_active and not asker.seats.filter(game__seats__user=lost).exists()


def _double_of(lost: User) -> User:
    """It has the lost guest's name and language, but not their address, which is private."""
    guest = create_guest(lost.name, time_zone=lost.time_zone)
    guest.language, guest.language_chosen = lost.language, bool(lost.language)
    guest.save(update_fields=["language", "language_chosen"])
    return guest
