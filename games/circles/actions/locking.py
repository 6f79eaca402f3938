from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.models import User
from games import publishing
from games.circles.queries.circles import check_organises, circle_by_id, member_in
from games.models import Circle, Member
from games.queries.members import adults_of

from .succession import settle_organiser


@contextmanager
def changing_circle(circle_id: str) -> Iterator[Circle]:
    """Lock a circle for the block. Then settle who organises it, save it and redraw its members' pages.

    Locks are taken in this order: users, circles, games, each by id. It must not be nested for one circle.
    """
    with transaction.atomic():
        circle = circle_by_id(circle_id, lock=True)
        readers = adults_of(circle_id)
        yield circle
        if circle.pk:  # Or else the block has deleted it.
            settle_organiser(circle)
            circle.revision += 1
            circle.save()
        transaction.on_commit(lambda: publishing.publish(circle_id, readers), robust=True)


@contextmanager
def as_member(circle_id: str, user: User) -> Iterator[Member]:
    """`changing_circle` for one of its adults."""
    with changing_circle(circle_id) as circle:
        member = member_in(circle_id, user.pk)
        member.circle = circle
        yield member


@contextmanager
def as_organiser(circle_id: str, user: User) -> Iterator[Circle]:
    with as_member(circle_id, user) as member:
        check_organises(member)
        yield member.circle


def lock_circles_of(user: User, *, former: bool = False) -> list[str]:
    """Lock them all at once, for a transaction that goes on to games. Returns their ids."""
    places = user.memberships.all() if former else user.memberships.present()
    circles = Circle.objects.filter(pk__in=places.values("circle")).select_for_update(no_key=True)
    return list(circles.order_by("pk").values_list("pk", flat=True))
