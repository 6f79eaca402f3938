"""Carrying a sign-in from the site's old address to its new one, which the browser's cookie cannot reach."""

import secrets
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django.urls import reverse

from accounts.models import User

SECONDS = 60


@dataclass(frozen=True)
class CarriedSignIn:
    user: User
    signed_in_at: float


def may_be_carried(user: User) -> bool:
    """The old address is often plain http, which is no way for an operator's sign-in to travel."""
    return not (user.is_staff or user.is_superuser)


def new_link(user: User, signed_in_at: float) -> str:
    token = secrets.token_hex(16)
    cache.set(_key(token), (user.pk, user.access_key, signed_in_at), SECONDS)
    return settings.SITE_URL + reverse("carried_sign_in", args=[token])


def find(token: str) -> CarriedSignIn | None:
    if not (stored := cache.get(_key(token))):
        return None
    user_id, access_key, signed_in_at = stored
    user = User.objects.active().filter(pk=user_id, access_key=access_key).first()
    return CarriedSignIn(user, signed_in_at) if user and may_be_carried(user) else None


def spend(token: str) -> bool:
    """True for one caller only."""
    return cache.delete(_key(token))


def _key(token: str) -> str:
    return f"carried-sign-in.{token[:64]}"
