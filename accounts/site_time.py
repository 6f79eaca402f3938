"""How far time has counted. It counts only while players can reach the site.

The sweep in `games` does the counting, and this app imports nothing from there, so it asks by a signal.
"""

from datetime import datetime, timedelta
from typing import cast

from django.dispatch import Signal

# Its one receiver answers with the moment that time has counted until, and all the time left out before it.
asking_for_count = Signal()


def counted_until() -> datetime:
    """Compare a deadline with this, not with the present: after an outage it is about to be moved."""
    return _count()[0]


def link_time() -> datetime:
    """The time that links are dated and checked by.

    A date in a mailed link cannot be moved. So this clock stands still in an outage and ignores a jump of
    the machine's clock, and falls behind the real one. It was the real one when 0.2.0 mailed its links.
    """
    until, left_out = _count()
    return until - left_out


def _count() -> tuple[datetime, timedelta]:
    [(_receiver, answer)] = asking_for_count.send(None)
    return cast(tuple[datetime, timedelta], answer)
