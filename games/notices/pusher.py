"""Sending a notice to each of a player's browsers."""

import json
import logging
import re
from collections.abc import Sequence
from datetime import timedelta
from http import HTTPStatus
from urllib.parse import urlsplit

import requests
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import Service, User
from accounts.sending.failures import Declined, NotNow, Outage, Rejected, Undelivered, Unreachable
from games.models import PushSubscription
from games.models.notice import ABOUT_A_TURN, Notice, NoticeKind

from . import links, push_services
from .items import Item, as_one, language_of

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 5
KEPT_BY_THE_SERVICE = timedelta(days=1)
LONGEST_BODY = 400
# Such as Apple's "BadJwtToken". Any other 401 or 403 means that the subscription was made with another key.
ABOUT_OUR_TOKEN = re.compile(r"jwt|token|expir|claim", re.IGNORECASE)


class Pusher:
    """Sends one sweep's push messages. A service that does not answer is left alone until the next."""

    service = Service.PUSH

    def __init__(self) -> None:
        self.session = requests.Session()
        self.session.max_redirects = 0
        self.outages: dict[str, str] = {}

    def open(self) -> None:
        """Do nothing: each service is reached when there is something for it."""

    def send(self, items: Sequence[Item]) -> None:
        """Push to each of the player's browsers. It counts as sent once any of them has it."""
        item = as_one(items)
        user = item.notice.user
        assert user
        user.push_subscriptions.exclude(access_key=user.access_key).delete()
        failures = [self._post(browser, item) for browser in usable_subscriptions().filter(user=user)]
        update_has_push(user)
        if all(failures):
            for kind in (Outage, NotNow, Rejected):
                for failure in failures:
                    if isinstance(failure, kind):
                        raise failure
            raise Unreachable("No browser takes the player’s pushes any more.")

    def close(self) -> None:
        self.session.close()

    def _post(self, subscription: PushSubscription, item: Item) -> Undelivered | None:
        # Imported late: it is slow to load, and most processes never push.
        from pywebpush import WebPushException, webpush

        service = urlsplit(subscription.endpoint).netloc
        if not push_services.is_known(subscription.endpoint):
            subscription.delete()
            return Unreachable()
        if service in self.outages:
            return Outage(self.outages[service])
        try:
            webpush(
                {
                    "endpoint": subscription.endpoint,
                    "keys": {"p256dh": subscription.p256dh, "auth": subscription.auth},
                },
                json.dumps(_payload(item), ensure_ascii=False),
                headers={
                    "Authorization": push_services.authorization(subscription.endpoint),
                    # A dozing Android phone holds back whatever is less than high.
                    "Urgency": "high" if item.notice.kind in ABOUT_A_TURN else "normal",
                },
                ttl=_seconds_to_live(item),
                timeout=TIMEOUT_SECONDS,
                requests_session=self.session,
            )
        except requests.TooManyRedirects:
            return Rejected(f"{service} answered with a redirect")
        except requests.RequestException as error:
            # Not the error's text: it holds the endpoint, which is a secret.
            self.outages[service] = f"{service}: {type(error).__name__}"
            return Outage(self.outages[service])
        except WebPushException as error:
            if error.response is None:
                return Rejected(f"{service}: {error.message}")
            failure = _failure_of(error.response, subscription.endpoint)
            # Logged, because the notice records no failure if another browser took the message.
            logger.warning("%s: %s", subscription, failure)
            if isinstance(failure, Unreachable):
                subscription.delete()
            return failure
        return None


def usable_subscriptions() -> QuerySet[PushSubscription]:
    """Those that neither signing out everywhere nor a new SECRET_KEY has ended."""
    return PushSubscription.objects.filter(
        access_key=F("user__access_key"), site_key=push_services.public_key()
    )


def update_has_push(user: User) -> None:
    has_push = usable_subscriptions().filter(user=user).exists()
    if user.has_push != has_push:
        user.has_push = has_push
        user.save(update_fields=["has_push"])


def _failure_of(response: requests.Response, endpoint: str) -> Undelivered:
    status, address = response.status_code, urlsplit(endpoint)
    # Microsoft gives its reason in a header. The end of the endpoint is a secret.
    reason = response.headers.get("X-WNS-Error-Description") or response.text
    reason = re.sub(r"[\w%:=+-]{40,}", "[hidden]", reason.replace(endpoint, address.netloc))
    text = " ".join(f"{address.netloc} answered {status} {reason}".split())
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        return Declined(text) if ABOUT_OUR_TOKEN.search(reason) else Unreachable(text)
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return Unreachable(text)
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return NotNow(text)
    return Declined(text) if status >= HTTPStatus.INTERNAL_SERVER_ERROR else Rejected(text)


def _payload(item: Item) -> dict[str, str]:
    """What the browser is sent.

    It holds no seat pass: the browser that subscribed is signed in, or else should not get in.
    """
    notice = item.notice
    news = " ".join(line.text for line in item.lines)[:LONGEST_BODY]
    return {
        "title": item.subject,
        "body": f"{news} {item.deadline}".strip() or item.heading,
        "url": _link_for(notice),
        # A message replaces an earlier one with its tag.
        "tag": f"{notice.topic}.{notice.pk}" if notice.member else notice.topic,
        "lang": language_of(notice),
    }


def _link_for(notice: Notice) -> str:
    if notice.seat:
        return links.absolute("table", notice.topic)
    return links.absolute("my_games") if notice.kind == NoticeKind.HANDOVER else links.button_link(notice)


def _seconds_to_live(item: Item) -> int:
    """How long the service may hold the message.

    A phone that was off must not wake to a turn whose time has run out.
    """
    deadline = item.table.deadline if item.table and item.notice.kind in ABOUT_A_TURN else None
    return max(int((deadline - timezone.now() if deadline else KEPT_BY_THE_SERVICE).total_seconds()), 0)
