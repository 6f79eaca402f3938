"""Sending a notice to a player's chat."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from django.conf import settings

from accounts.models import Service, User
from accounts.models.chat import ChatApp
from accounts.sending.failures import Declined, Outage, Unreachable
from games.errors import Invalid
from games.notices.items import Item, as_one

from . import addresses, telegram, web, webhooks
from .message import message_of


class ChatCourier:
    """For one sweep. A server that does not answer is left alone until the next."""

    def __init__(self) -> None:
        self.service = Service.CHAT  # That of the message in hand.
        self.outages: dict[str, str] = {}

    def open(self) -> None:
        """Each server is reached when there is something for it."""

    def send(self, items: Sequence[Item]) -> None:
        item = as_one(items)
        user = item.notice.user
        assert user
        in_telegram = user.chat_app == ChatApp.TELEGRAM
        self.service = Service.TELEGRAM if in_telegram else Service.CHAT
        server = user.chat_app if in_telegram else urlsplit(user.chat_address).netloc
        if server in self.outages:
            raise Outage(self.outages[server])
        message = message_of(item, may_be_shared=not in_telegram)
        try:
            address = None if in_telegram else _still_allowed(user.chat_address)
            # Each try may arrive, so there are few. None is spent on a server that is still silent.
            if item.notice.unconfirmed:
                web.check_that_it_answers(address.url if address else settings.TRASHED_TELEGRAM_URL)
            if address:
                webhooks.send(address, message)
            else:
                telegram.send(int(user.chat_address.partition(":")[2]), message)
        except Unreachable:
            User.objects.filter(chat_address=user.chat_address).update(chat_address="")
            raise
        except Outage as outage:
            if not isinstance(outage, Declined):
                self.outages[server] = str(outage)
            raise

    def close(self) -> None:
        """No connection is kept."""


def _still_allowed(url: str) -> addresses.Address:
    try:
        return addresses.parse(url)
    except Invalid:
        raise Unreachable("The chat’s host is no longer in TRASHED_CHAT_HOSTS.") from None
