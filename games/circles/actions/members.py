"""Coming and going: adults by the link, and children with their parent."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.faces import any_face
from accounts.models import User
from accounts.names import numbered_if_taken
from games.actions.transaction import lock_user
from games.circles.queries.circles import check_settled, circle_of_link, circles_of, has_room, present_in
from games.errors import Full, NotFound, Refused
from games.models import Circle, Member, SeatRequest
from games.models.circle import MOST_MEMBERS
from games.models.keys import new_key
from games.notices.circles import tell_joined
from games.queries.pupils import check_not_pupil

from .locking import as_member, changing_circle
from .results import come_back

MOST_CIRCLES = 20


@transaction.atomic
def join(*, invite: str, user: User) -> Member:
    """Joining twice keeps one place, and somebody who comes again gets their old score back."""
    lock_user(user)
    with changing_circle(circle_of_link(invite)[0]) as circle:
        if circle_of_link(invite)[1] is None:
            raise NotFound(_("This link has been replaced. Ask someone in the circle for the new one."))
        return admit(circle, user)


def admit(circle: Circle, user: User) -> Member:
    """Both are locked. Whoever was invited from a game brings the children who played it on their device."""
    member = circle.members.filter(user=user, is_child=False).first()
    if member and member.left_at is None:
        return member
    check_not_pupil(user)
    check_room_for_another_circle(user)
    left_together = (
        list(circle.members.filter(user=user, is_child=True, left_at=member.left_at)) if member else []
    )
    member = _take_in(circle, member or Member(circle=circle, user=user))
    for child in left_together:
        if has_room(circle):
            _take_in(circle, child)
    if circle.invited.filter(pk=user.pk).exists():
        circle.invited.remove(user)
        bring_companions(circle, user)
    return member


def bring_companions(circle: Circle, user: User) -> None:
    for seat in user.seats.filter(game=circle.began_with_id or "", is_companion=True):
        if has_room(circle):
            _take_in_child(circle, user, seat.name, seat.face)


def add_child(*, circle_id: str, parent: User, name: str, face: str) -> Member:
    with as_member(circle_id, parent) as me:
        check_settled(me)
        return _take_in_child(me.circle, parent, name, face)


def change_child(*, circle_id: str, parent: User, member_id: int, name: str, face: str) -> None:
    """Games that were dealt already keep the name and the face that they had."""
    with as_member(circle_id, parent) as me:
        child = _own(me, member_id, children_only=True)
        others = [one.name for one in present_in(circle_id) if one != child]
        child.child_name, child.child_face = numbered_if_taken(name, others), face
        child.save()


def sit_out(*, circle_id: str, by: User, member_id: int) -> None:
    with as_member(circle_id, by) as me:
        member = _own(me, member_id)
        member.sits_out = True
        member.save()


def be_back(*, circle_id: str, by: User, member_id: int) -> None:
    """After sitting out or resting."""
    with as_member(circle_id, by) as me:
        member = _own(me, member_id)
        member.sits_out = False
        member.save()
        if member.rests:
            come_back(member)


def leave(*, circle_id: str, by: User, member_id: int) -> None:
    """For oneself, or one's child. Games that were dealt already go on."""
    with as_member(circle_id, by) as me:
        check_settled(me)
        if member := me.circle.members.present().filter(user=by, pk=member_id).first():
            see_off(me.circle, member)


def see_off(circle: Circle, member: Member) -> None:
    """Children go with their parent, and the circle with its last adult."""
    leaving = circle.members.present().filter(pk=member.pk)
    if not member.is_child:
        leaving |= circle.members.present().filter(user=member.user_id)
        if member.handover:  # The score is still the lost guest's, should they come again.
            leaving |= circle.members.present().filter(handover=member.handover)
            circle.members.filter(pk=member.pk).update(user=member.handover.lost)
    SeatRequest.objects.filter(member__in=leaving).update(answered=True)
    leaving.update(left_at=timezone.now(), is_organiser=False, handover=None)
    if not circle.members.adults().exists():
        circle.delete()


def replace_link(circle: Circle) -> None:
    circle.key = new_key()
    circle.invited.clear()  # An invitation shows the link.


def check_room_for_another_circle(user: User) -> None:
    if circles_of(user).count() >= MOST_CIRCLES:
        raise Refused(
            _("You are in %(most)d circles, which is the most. Leave one first.") % {"most": MOST_CIRCLES}
        )


def check_room(circle: Circle) -> None:
    if not has_room(circle):
        raise Full(_("This circle is full. It has room for %(most)s people.") % {"most": MOST_MEMBERS})


def _take_in_child(circle: Circle, parent: User, name: str, face: str) -> Member:
    """The same child twice is one child, also after a time away."""
    present = present_in(circle.id)
    others = [one.name for one in present if not (one.is_child and one.user == parent)]
    name = numbered_if_taken(name, others)
    children = circle.members.filter(user=parent, is_child=True)
    child = next((one for one in children if one.child_name.casefold() == name.casefold()), None)
    if child and child.left_at is None:
        return child
    child = child or Member(circle=circle, user=parent, is_child=True, child_name=name)
    child.child_face = face or child.child_face or any_face(one.face for one in present)
    return _take_in(circle, child)


def _take_in(circle: Circle, member: Member) -> Member:
    check_room(circle)
    was_here = member.pk is not None
    member.left_at, member.joined_at, member.sits_out = None, timezone.now(), False
    member.save()
    if was_here:
        come_back(member)
    tell_joined(member)
    return member


def _own(me: Member, member_id: int, *, children_only: bool = False) -> Member:
    member = me.circle.members.present().filter(user=me.user_id, pk=member_id).first()
    if member is None or (children_only and not member.is_child):
        raise NotFound(_("They are no longer in the circle."))
    return member
