"""Posting a message to a Discord webhook or an ntfy topic."""

import re
from http import HTTPStatus
from importlib.metadata import version

from django.conf import settings

from accounts.models.chat import ChatApp
from accounts.sending.failures import Declined, NotNow, Outage, Rejected, Undelivered, Unreachable

from . import web
from .addresses import Address
from .message import Message

DISCORD_MARKUP = re.compile(
    r"""
    [\\*_~`|\[\]]
    | <(?=[@\#]|[/\w]*:)   # A mention, a channel, a command, a time or an emoji
    | :(?=\w+:)            # An emoji by its name
    | ^[\#>-]              # A heading, a quote or a list
    """,
    re.VERBOSE | re.MULTILINE,
)
DISCORD_NO_PREVIEWS = 1 << 2
DISCORD_HAS_NO_SUCH_WEBHOOK = (10015, 50027)  # "Unknown webhook" and "Invalid webhook token"
NTFY_USUAL, NTFY_HIGH = 3, 4
NTFY_WANTS_A_PASSWORD = (40101, 40301)
NTFY_LIMITS = {42901: "limit on requests", 42908: "daily quota of messages"}


class OverQuota(Outage):
    """ntfy counts by the sender's network address, so no player's message would be taken."""


class ProtectedTopic(NotNow):
    """Only an ntfy account may write to the topic, and the site has none."""


def send(address: Address, message: Message, *, seconds: float | None = None) -> None:
    """Fails by raising an `Undelivered`."""
    if address.app == ChatApp.DISCORD:
        agent = f"DiscordBot ({settings.SITE_URL}, {version('trashed')})"  # The form that Discord demands.
        answer = web.post(*_for_discord(address.url, message), seconds=seconds, agent=agent)
    else:
        answer = web.post(*_for_ntfy(address.url, message), seconds=seconds)
    if answer.status >= HTTPStatus.MULTIPLE_CHOICES:
        raise _failure_of(answer)


def _for_discord(url: str, message: Message) -> tuple[str, dict[str, object]]:
    title, text = (DISCORD_MARKUP.sub(r"\\\g<0>", words) for words in (message.title, message.text))
    payload = {
        "content": "\n".join(filter(None, [f"**{title}**", text, message.url])),
        "allowed_mentions": {"parse": []},
        "flags": DISCORD_NO_PREVIEWS,
    }
    # With no version Discord answers as its sixth did, and names waits in milliseconds.
    url = url.replace("/api/webhooks/", "/api/v10/webhooks/", 1)
    # Without `wait`, Discord says yes before it has saved the message.
    return f"{url}{'&' if '?' in url else '?'}wait=true", payload


def _for_ntfy(url: str, message: Message) -> tuple[str, dict[str, object]]:
    """As JSON, which goes to the server's root: headers could not hold every name."""
    server, _, topic = url.rpartition("/")
    return f"{server}/", {
        "topic": topic,
        "title": message.title,
        "message": message.text,
        "click": message.url,
        "priority": NTFY_HIGH if message.is_urgent else NTFY_USUAL,
        "sequence_id": message.id,  # A repeat takes the place of the first.
    }


def _failure_of(answer: web.Answer) -> Undelivered:
    """Only the service's number for the error is told, as its words may quote the address."""
    code = answer.body.get("code")
    text = f"{answer}, with the code {code}" if isinstance(code, int) else str(answer)
    if code in DISCORD_HAS_NO_SUCH_WEBHOOK:
        return Unreachable(text)
    if code in NTFY_WANTS_A_PASSWORD:
        return ProtectedTopic(f"{text}: the topic is protected, and the site may not write to it")
    if isinstance(code, int) and code in NTFY_LIMITS:
        return OverQuota(f"{text}: the site has reached ntfy’s {NTFY_LIMITS[code]}, and must wait")
    if answer.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND):
        return NotNow(text)
    if answer.status in (HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_ENTITY_TOO_LARGE):
        return Rejected(text)
    return Declined(text)
