"""A guest on a new phone asks for their place in a circle. It is a seat request, and a yes is a handover.

That lends them the membership. The rest follows when the lost guest can no longer object.
"""

from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models.user import User, lock_all
from games.actions import handovers, seat_requests
from games.actions.joining import move_finished
from games.actions.seat_requests import Answer
from games.actions.transaction import change_each
from games.circles.queries.circles import member_in, present_in
from games.circles.queries.getting_back import answerers, guests_among, requests_for
from games.errors import NotFound
from games.models import Game, Handover, Member, SeatRequest
from games.models.pulse import counted_until
from games.notices.circles import tell_asked_back, tell_handed_over

from .locking import changing_circle, lock_circles_of
from .people import give_place


def ask(*, member: Member, name: str, key: str, asker: User | None, **_signal: object) -> None:
    with suppress(NotFound), changing_circle(member.circle_id):
        present = present_in(member.circle_id)
        wanted = next((one for one in guests_among(present) if one == member), None)
        if not (wanted and wanted.user):
            return
        fits = name.casefold() in (wanted.name.casefold(), wanted.user.name.casefold())
        # Or else whoever has an old link could send the organiser a message a minute.
        now = timezone.now()
        lately = SeatRequest.objects.filter(created_at__range=(now - timedelta(hours=1), now))
        is_news = not lately.filter(Q(member=wanted) | Q(key=key, member__is_organiser=wanted.is_organiser))
        fields = {"code": seat_requests.code_of(key), "asker": asker, "typed_name": "" if fits else name}
        SeatRequest.objects.update_or_create(member=wanted, key=key, defaults=fields)
        seat_requests.drop_oldest(wanted)
        if is_news:
            tell_asked_back(wanted, answerers(wanted, present))


@transaction.atomic
def answer(*, circle_id: str, by: User, request_id: int, approve: bool) -> Answer:
    """A yes is to the one member whom the approver picked, and a no to the whole request."""
    this_one = SeatRequest.objects.filter(pk=request_id, member__circle=circle_id)
    concerned = this_one.values_list("member__user", "member__handover__lost").first() or ()
    locked = {user.pk: user for user in lock_all(User.objects.filter(pk__in=[by.pk, *concerned]))}
    lock_circles_of(by)
    me, present = member_in(circle_id, by.pk), present_in(circle_id)
    if not any(one.request_id == request_id for each in requests_for(me, present) for one in each.candidates):
        return Answer.TOO_LATE
    asked = this_one.select_related("member__handover").get()
    member = asked.member
    assert member
    if not approve:
        seat_requests.close(SeatRequest.objects.filter(key=asked.key))
        return Answer.NO
    if me not in answerers(member, present):
        seat_requests.close(SeatRequest.objects.filter(key=asked.key).exclude(pk=asked.pk))
        return Answer.LEFT_TO_THE_HOST
    # Start again from the guest who was lost first, or a second request would end their right to object.
    lost = locked.get(member.handover.lost_id if member.handover else member.user_id or 0)
    is_over = member.handover and not Handover.objects.provisional().filter(members=member).exists()
    if is_over or not (lost and lost.is_guest and lost.is_active):
        return Answer.TOO_LATE
    if member.handover:
        handovers.undo(member.handover)
    seat_requests.let_in(asked, lost=lost, approver=by)
    tell_handed_over(member, lost)
    return Answer.YES


def lend_memberships(*, handover: Handover, **_signal: object) -> None:
    """In each circle that the lost guest shares with the approver, wherever the yes was given."""
    lost, taker = handover.lost, handover.taker
    assert taker
    for circle_id in lock_circles_of(lost):
        settled = Member.objects.adults().filter(circle=circle_id, handover=None)
        member = settled.filter(user=lost).first()
        if member and settled.filter(user=handover.approver_id).exists():
            with changing_circle(circle_id) as circle:
                circle.members.present().filter(user=lost).update(handover=handover)
                # Nothing is made one on another's word, so the taker gives up a place that they once left.
                circle.members.filter(user=taker, is_child=False).update(user=None)
                circle.members.filter(pk=member.pk).update(user=taker)


def return_memberships(*, handover: Handover, **_signal: object) -> None:
    for circle_id in sorted(set(handover.members.values_list("circle", flat=True))):
        with changing_circle(circle_id) as circle:
            for member in list(circle.members.filter(handover=handover)):
                member.handover = None
                give_place(circle, member, handover.lost)


def finish_handovers() -> None:
    """For the sweep. The circle's other tables and the children follow whoever was let back in."""
    final = Member.objects.adults().filter(handover__final_at__lte=counted_until())
    for member_id, *users in list(final.values_list("pk", "user", "handover__lost")):
        with transaction.atomic():
            lock_all(User.objects.filter(pk__in=users))
            if member := final.filter(pk=member_id).select_related("user", "handover__lost").first():
                _finish(member)


def _finish(member: Member) -> None:
    assert member.handover
    assert member.user
    lost, taker = member.handover.lost, member.user
    with changing_circle(member.circle_id) as circle:
        circle.members.filter(handover=member.handover).update(handover=None, back_at=timezone.now())
        for child in list(circle.members.filter(user=lost, is_child=True)):
            give_place(circle, child, taker)
        tables = Game.objects.filter(pairing__circle=circle).played_by(lost.pk)
        change_each(tables.unfinished(), partial(handovers.move_seats, giver=lost, taker=taker))
        move_finished(list(tables.values_list("pk", flat=True)), lost, taker)
