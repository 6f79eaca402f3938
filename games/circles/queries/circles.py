"""Finding a circle, and what a player is in it."""

import re

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import numbered_if_taken
from games.errors import Forbidden, NotFound
from games.models import Circle, Member
from games.models.circle import MOST_MEMBERS

ID_LENGTH = 10
ID = re.compile(f"[a-z0-9]{{1,{ID_LENGTH}}}")  # A database would choke on some text.


def no_such_circle() -> NotFound:
    return NotFound(_("There is no such circle, or it isn’t yours to see."))


def circle_by_id(circle_id: str, *, lock: bool = False) -> Circle:
    circles = Circle.objects.select_for_update(no_key=True) if lock else Circle.objects.all()
    if ID.fullmatch(circle_id) and (circle := circles.filter(pk=circle_id).first()):
        return circle
    raise no_such_circle()


def circle_of_link(invite: str) -> tuple[str, Circle | None]:
    """The id in a link, and its circle unless it was replaced. A chat may have added capitals and more."""
    letters = re.sub(r"[?&#].*|[^a-z0-9]", "", invite.lower())
    circle_id, key = letters[:ID_LENGTH], letters[ID_LENGTH:]
    return circle_id, Circle.objects.filter(pk=circle_id, key=key).first()


def member_in(circle_id: str, user_id: int | None) -> Member:
    """A stranger gets NotFound, as for a circle that doesn't exist."""
    members = Member.objects.adults().select_related("circle", "user", "handover")
    if ID.fullmatch(circle_id) and (member := members.filter(circle=circle_id, user=user_id or 0).first()):
        return member
    raise no_such_circle()


def members_of(circle_id: str) -> list[Member]:
    """Everyone who was ever in it. A namesake of somebody who is there gets a number."""
    members = list(Member.objects.filter(circle=circle_id).select_related("user"))
    names: list[str] = []
    for member in members:
        if member.left_at is None:
            member.name = numbered_if_taken(member.name, names)
            names.append(member.name)
    return members


def present_in(circle_id: str) -> list[Member]:
    return [member for member in members_of(circle_id) if member.left_at is None]


def circles_of(user: User) -> QuerySet[Circle]:
    return Circle.objects.filter(pk__in=user.memberships.adults().values("circle")).order_by("created_at")


def circles_open_to(user: User) -> list[Circle]:
    """Those that they are in, and those that have invited them, which are marked `has_invited`."""
    inviting = Q(pk__in=Circle.invited.through.objects.filter(user=user).values("circle"))
    circles = Circle.objects.filter(inviting | Q(pk__in=user.memberships.adults().values("circle")))
    return list(circles.annotate(has_invited=inviting).order_by("created_at"))


def has_room(circle: Circle) -> bool:
    return circle.members.present().count() < MOST_MEMBERS


def check_settled(member: Member) -> None:
    """Someone who was let in on another's word does nothing that the lost guest could not undo."""
    if member.is_provisional:
        raise Forbidden(_("You have only just been let back in. You can do that after three days."))


def check_organises(member: Member) -> None:
    if not member.is_organiser:
        raise Forbidden(_("Only the organiser can do that."))
    check_settled(member)
