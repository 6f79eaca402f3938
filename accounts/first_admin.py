"""The link that makes the first admin. Its key is checked in memory, so it ends when `serve` is stopped."""

import secrets

from django.conf import settings
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from accounts.models.user import admins

_key = secrets.token_hex(16)


def claim_link() -> str | None:
    return None if admins().exists() else settings.SITE_URL + claim_path()


def claim_path() -> str:
    return reverse("first_admin", args=[_key])


def is_valid(key: str) -> bool:
    return constant_time_compare(key, _key) and not admins().exists()


def current_key() -> str:
    return _key


def resume(key: str) -> None:
    """Go on with the key of the process before, when the site has restarted itself."""
    global _key
    _key = key


def spend() -> None:
    global _key
    _key = secrets.token_hex(16)
