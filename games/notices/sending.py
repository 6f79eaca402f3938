"""Emptying the outbox: lease, check again, send, then note it. Nothing is sent inside a transaction.

A sweep sends by itself rather than queueing a task for each notice, so a slow server piles nothing up.
"""

from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import groupby
from typing import Protocol

from django.utils import timezone, translation

from accounts.models import Service
from accounts.sending.failures import Outage, Undelivered
from games.models.notice import Channel, Notice, NoticeKind, NoticeState
from games.queries.paused import awaited_settings

from . import leases
from .chat.courier import ChatCourier
from .items import Item, item_of, language_of
from .mailer import Mailer
from .pusher import Pusher

BATCH = 400


class Courier(Protocol):
    """Carries one channel's messages for one sweep. `open` and `send` fail by raising an `Undelivered`."""

    service: Service

    def open(self) -> None: ...
    def send(self, items: Sequence[Item]) -> None: ...
    def close(self) -> None: ...


COURIERS: dict[str, Callable[[], Courier]] = {
    Channel.MAIL: Mailer,
    Channel.PUSH: Pusher,
    Channel.CHAT: ChatCourier,
}


def send_due(channel: str) -> None:
    now = timezone.now()
    due = leases.free(channel, now).filter(due_at__lte=now).order_by("due_at", "pk")
    notice_ids = list(due.values_list("pk", flat=True)[:BATCH])
    if not notice_ids or awaited_settings():
        return
    with closing(COURIERS[channel]()) as courier:
        for notice_id in notice_ids:
            if notices := leases.lease(channel, notice_id):
                _deliver(notices, courier)


def _deliver(leased: list[Notice], courier: Courier) -> None:
    notices = leased
    try:
        with leases.renewed(leased), translation.override(language_of(leased[0])):
            courier.open()
            notices = leases.still_true(leased)
            if not (items := _items(notices)):
                return
            courier.send(items)
    except Undelivered as failure:
        leases.note_failure([notice for notice in leased if notice in notices], failure)
        if isinstance(failure, Outage):
            courier.service.note_failure(str(failure))
    except Exception as error:
        leases.set_aside(notices or leased, error)
    else:
        leases.close(notices, NoticeState.SENT)
        courier.service.note_success()


def _items(notices: list[Notice]) -> list[Item]:
    """One for each game or piece of a circle's news, the most pressing first.

    One that cannot be put into words is left out.
    """
    items = []
    for _, group in groupby(sorted(notices, key=_matter), _matter):
        of_one_matter = list(group)
        try:
            items.append(item_of(of_one_matter))
        except Exception as error:
            leases.set_aside(of_one_matter, error)
    return sorted(items, key=Item.urgency)


def _matter(notice: Notice) -> tuple[str, str, int]:
    """Notices that agree in this are told as one: those of a game, and those of who joined a circle."""
    if notice.game_id:
        return notice.topic, "", 0
    return notice.topic, notice.kind, 0 if notice.kind == NoticeKind.JOINED else notice.member_id or 0
