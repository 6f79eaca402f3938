"""Rate limits. The rates are in the settings, beside allauth's own."""

from typing import Literal

from allauth.core import ratelimit
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import User

Action = Literal[
    "guest",
    "table",
    "invitation",
    "seat_request",
    "mail_link",
    "request_login_code",
    "chat_address",
    "card_code",
    "list_preview",
    "list_file",
]
TOO_FAST = _("That was a lot of tries. Please wait a while, then try again.")


def has_tries_left(request: HttpRequest, action: Action) -> bool:
    """For a rate that counts only wrong tries, by network address. This counts nothing."""
    return not settings.TRASHED_RATE_LIMITS or bool(ratelimit.consume(request, action=action, dry_run=True))


def allow(request: HttpRequest, action: Action, *, user: User | None = None, address: str = "") -> bool:
    """Counts one POST, and says whether it is within the rates.

    Rates count by network address, and by whom the action concerns: the mail `address` if
    one is given, else `user`, else whoever is signed in.
    """
    if not settings.TRASHED_RATE_LIMITS:
        return True
    key = address.lower() or str((user or request.user).pk or request.META.get("REMOTE_ADDR"))
    return bool(ratelimit.consume(request, action=action, key=key))
