"""The way out of a dead mailbox: a session that waits a week unopposed may change the address or delete.

Nothing happens by itself when the week is over. The member comes back and does it, in the same browser.
Only time in which the site is up counts: downtime moves `wait_ends_at`.
"""

import secrets
from datetime import timedelta
from typing import Literal

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from accounts import site_time
from accounts.models import User
from accounts.signed_links import Link

LASTS = timedelta(days=7)
LAPSES_AFTER = timedelta(days=14)
SESSION_KEY = "wait"

Stage = Literal["none", "elsewhere", "waiting", "over"]


def begin(request: HttpRequest, user: User) -> None:
    user.wait_ends_at = (timezone.now() + LASTS).replace(microsecond=0)
    user.wait_key = request.session[SESSION_KEY] = secrets.token_hex(16)
    user.save(update_fields=["wait_ends_at", "wait_key"])


def cancel(user: User) -> None:
    user.wait_ends_at = None
    user.save(update_fields=["wait_ends_at"])


def stage(request: HttpRequest) -> Stage:
    """How the member's wait stands for this browser."""
    user = request.user
    if not isinstance(user, User) or user.wait_ends_at is None:
        return "none"
    now = site_time.counted_until()
    if user.wait_ends_at + LAPSES_AFTER < now:
        return "none"
    if request.session.get(SESSION_KEY) != user.wait_key:
        return "elsewhere"
    return "waiting" if now < user.wait_ends_at else "over"


def cancel_link(user: User) -> str:
    return settings.SITE_URL + reverse(
        "cancel_wait", args=[user.pk, Link.CANCEL_WAIT.sign(_signed_text(user))]
    )


def user_for_cancel_link(user_id: int, signature: str) -> User | None:
    """The link holds for as long as the account has the address that it went to."""
    user = User.objects.filter(pk=user_id).first()
    return user if user and Link.CANCEL_WAIT.accepts(signature, _signed_text(user)) else None


def _signed_text(user: User) -> str:
    return f"{user.pk}:{user.email}"
