from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games import publishing
from games.circles.queries.circles import circle_by_id
from games.models import Circle

from .succession import settle_organiser


@contextmanager
def changing_circle(circle_id: str) -> Iterator[Circle]:
    """Lock a circle for the block. Then settle who organises it, save it and redraw its members' pages.

    Locks are taken in this order: users, circles, games, each by id. It must not be nested for one circle.
    """
    with transaction.atomic():
        circle = circle_by_id(circle_id, lock=True)
        yield circle
        if circle.pk:  # Or else the block has deleted it.
            settle_organiser(circle)
            circle.revision += 1
            circle.save()
        transaction.on_commit(lambda: publishing.publish(circle_id, ()), robust=True)
