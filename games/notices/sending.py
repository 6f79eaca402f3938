"""Emptying the outbox: lease, check again, send, then note it. Nothing is sent inside a transaction.

A sweep sends by itself rather than queueing a task for each notice, so a slow server piles nothing up.
"""

from collections.abc import Sequence
from contextlib import closing
from itertools import groupby
from typing import Protocol

from django.utils import timezone, translation

from games.models.notice import Channel, Notice, NoticeState

from . import leases
from .failures import Undelivered
from .items import Item, item_of, language_of
from .mailer import Mailer
from .pusher import Pusher

BATCH = 400


class Courier(Protocol):
    def open(self) -> None: ...
    def send(self, items: Sequence[Item]) -> None: ...
    def close(self) -> None: ...


def send_due(channel: str) -> None:
    now = timezone.now()
    due = leases.free(channel, now).filter(due_at__lte=now).order_by("due_at", "pk")
    courier: Courier = Mailer() if channel == Channel.MAIL else Pusher()
    with closing(courier):
        for notice_id in list(due.values_list("pk", flat=True)[:BATCH]):
            if notices := leases.lease(channel, notice_id):
                _deliver(notices, courier)


def _deliver(notices: list[Notice], courier: Courier) -> None:
    try:
        courier.open()
        with translation.override(language_of(notices[0])):
            if items := _items(leases.still_true(notices)):
                courier.send(items)
    except Undelivered as failure:
        leases.note_failure(notices, failure)
    except Exception as error:
        leases.set_aside(notices, error)
    else:
        leases.close(notices, NoticeState.SENT)


def _items(notices: list[Notice]) -> list[Item]:
    """One for each game, the most pressing first. A game that cannot be put into words is left out."""
    items = []
    for _, group in groupby(
        sorted(notices, key=lambda notice: notice.game_id), lambda notice: notice.game_id
    ):
        of_one_game = list(group)
        try:
            items.append(item_of(of_one_game))
        except Exception as error:
            leases.set_aside(of_one_game, error)
    return sorted(items, key=Item.urgency)
