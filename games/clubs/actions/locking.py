from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.models import User
from games import publishing
from games.clubs.queries.clubs import find_club
from games.models import Club


@contextmanager
def running(club_id: str, by: User) -> Iterator[Club]:
    """Lock a club for one of its hosts, and afterwards redraw their open pages.

    The club is locked before its players and their games.
    """
    with transaction.atomic():
        club = find_club(club_id, by.pk, lock=True)
        hosts = [club.host_id or 0]
        transaction.on_commit(lambda: publishing.publish(club_id, hosts), robust=True)
        yield club
