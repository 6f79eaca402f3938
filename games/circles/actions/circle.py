"""Starting a circle, and what only its organiser may do."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.actions.transaction import lock_user
from games.circles.queries.circles import check_organises, circles_of
from games.engine.rules import Rules
from games.errors import Refused, Stale
from games.models import Circle
from games.queries.pupils import check_not_pupil

from . import members
from .calendar import set_zone
from .locking import as_member, as_organiser
from .succession import make_organiser


@transaction.atomic
def start_circle(*, user: User, name: str, time_zone: str, creation_key: str = "") -> Circle:
    """A `creation_key` that the user has used before gives the circle that it started then."""
    lock_user(user)
    if creation_key and (earlier := circles_of(user).filter(creation_key=creation_key).first()):
        return earlier
    check_not_pupil(user)
    members.check_room_for_another_circle(user)
    circle = Circle.objects.create(
        name=name, time_zone=time_zone or "UTC", creation_key=creation_key, rules=Rules().to_json()
    )
    circle.members.create(user=user, is_organiser=True)
    return circle


def change_circle(
    *,
    circle_id: str,
    by: User,
    name: str,
    time_zone: str,
    rules: Rules,
    turn_seconds: int | None,
    play_ahead: bool,
) -> None:
    """The games' settings hold from the next deal on."""
    with as_organiser(circle_id, by) as circle:
        circle.name, circle.rules = name, rules.to_json()
        circle.turn_seconds, circle.play_ahead = turn_seconds, play_ahead
        if time_zone != circle.time_zone:
            set_zone(circle, time_zone)


def set_paused(*, circle_id: str, by: User, paused: bool) -> None:
    with as_organiser(circle_id, by) as circle:
        circle.paused = paused


def replace_link(*, circle_id: str, by: User, key_seen: str) -> None:
    """`key_seen` is that of the link which the page showed, so that a second tap replaces nothing."""
    with as_organiser(circle_id, by) as circle:
        if circle.key == key_seen:
            members.replace_link(circle)


def remove(*, circle_id: str, by: User, member_id: int) -> None:
    with as_organiser(circle_id, by) as circle:
        if member := circle.members.present().filter(pk=member_id).first():
            if member.is_organiser:
                raise Refused(_("You can’t remove yourself. Leave the circle instead."))
            members.see_off(circle, member)
            members.replace_link(circle)


def hand_on(*, circle_id: str, by: User, member_id: int) -> None:
    with as_member(circle_id, by) as me:
        heir = me.circle.members.adults().filter(pk=member_id).first()
        if heir and heir.is_organiser:
            return
        check_organises(me)
        if heir is None:
            raise Stale(_("They are no longer in the circle."))
        if heir.rests or heir.is_provisional:
            raise Refused(_("They can’t organise the circle just now. Choose somebody else."))
        make_organiser(heir)


def delete_circle(*, circle_id: str, by: User) -> None:
    """Its games stay their players', as ordinary ones."""
    with as_organiser(circle_id, by) as circle:
        circle.delete()
