"""Sending a notice to each of a player's browsers."""

import json
from collections.abc import Sequence
from datetime import timedelta
from email.utils import parseaddr
from http import HTTPStatus
from urllib.parse import urlsplit

import requests
from django.conf import settings
from django.utils import timezone

from accounts.models import User
from games.models import PushSubscription
from games.models.notice import ABOUT_A_TURN

from . import links, push_services
from .failures import NoDevice, NotNow, Outage, Rejected, Undelivered
from .items import Item, language_of

TIMEOUT_SECONDS = 5
KEPT_BY_THE_SERVICE = timedelta(days=1)
LONGEST_BODY = 400


class Pusher:
    """For one sweep. A service that does not answer is left alone until the next."""

    def __init__(self) -> None:
        self.session = requests.Session()
        self.session.max_redirects = 0
        self.outages: dict[str, str] = {}

    def open(self) -> None:
        """Each service is reached when there is something for it."""

    def send(self, items: Sequence[Item]) -> None:
        """It counts as sent once any of the player's browsers has it."""
        (item,) = items
        user = item.notice.user
        assert user
        user.push_subscriptions.exclude(access_key=user.access_key).delete()
        failures = [self._post(subscription, item) for subscription in user.push_subscriptions.all()]
        update_has_push(user)
        if all(failures):
            for kind in (Outage, NotNow, Rejected):
                for failure in failures:
                    if isinstance(failure, kind):
                        raise failure
            raise NoDevice

    def close(self) -> None:
        self.session.close()

    def _post(self, subscription: PushSubscription, item: Item) -> Undelivered | None:
        # Imported late: it is slow to load, and most processes never push.
        from pywebpush import WebPushException, webpush

        service = urlsplit(subscription.endpoint).netloc
        if not push_services.is_known(subscription.endpoint):
            subscription.delete()
            return NoDevice()
        if service in self.outages:
            return Outage(self.outages[service])
        try:
            webpush(
                {
                    "endpoint": subscription.endpoint,
                    "keys": {"p256dh": subscription.p256dh, "auth": subscription.auth},
                },
                json.dumps(_payload(item), ensure_ascii=False),
                vapid_private_key=push_services.site_key(),
                vapid_claims={"sub": f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"},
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
            status = error.response.status_code if error.response is not None else HTTPStatus.BAD_REQUEST
            if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
                subscription.delete()
                return NoDevice()
            passing = status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR
            return (NotNow if passing else Rejected)(f"{service} answered {status}")
        return None


def update_has_push(user: User) -> None:
    has_push = user.push_subscriptions.filter(access_key=user.access_key).exists()
    if user.has_push != has_push:
        user.has_push = has_push
        user.save(update_fields=["has_push"])


def _payload(item: Item) -> dict[str, str]:
    """It holds no seat pass: the browser that subscribed is signed in, or else should not get in."""
    notice = item.notice
    news = " ".join(line.text for line in item.lines)[:LONGEST_BODY]
    return {
        "title": item.subject,
        "body": f"{news} {item.deadline}".strip() or item.heading,
        "url": links.absolute("table", notice.game_id) if notice.seat else links.button_link(notice),
        "tag": notice.game_id,
        "lang": language_of(notice),
    }


def _seconds_to_live(item: Item) -> int:
    """A phone that was off must not wake to a turn whose time has run out."""
    deadline = item.table.deadline if item.notice.kind in ABOUT_A_TURN else None
    return max(int((deadline - timezone.now() if deadline else KEPT_BY_THE_SERVICE).total_seconds()), 0)
