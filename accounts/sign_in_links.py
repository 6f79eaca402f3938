"""Links that sign someone in. They are signed with the user's access key, so nothing is stored."""

import os
import shlex
import shutil
import sys
import sysconfig

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.urls import reverse

from accounts.models import User
from accounts.signed_links import Link, trimmed


class OneTimeSignature(PasswordResetTokenGenerator):
    """Signs a link that works until the user next signs in, or for PASSWORD_RESET_TIMEOUT."""

    key_salt = "one-time link"

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        last_sign_in = user.last_login and user.last_login.timestamp()
        return f"{user.pk}:{user.access_key}:{user.mail_to}:{last_sign_in}:{timestamp}"


def one_time_link(user: User) -> str:
    token = f"{user.pk}-{OneTimeSignature().make_token(user)}"
    return f"{settings.SITE_URL}{reverse('one_time_sign_in', args=[token])}"


def signin_command(address: str, *, with_path: bool) -> str:
    """What the operator types to get such a link. `scripts/serve` does not put `trashed` on the PATH."""
    program = (with_path and shutil.which("trashed", path=sysconfig.get_path("scripts"))) or "trashed"
    command = f'"{program}" signin {address}' if " " in program else f"{program} signin {address}"
    if with_path and os.environ.get("TRASHED_DATA_DIR") and sys.platform != "win32":
        return f"TRASHED_DATA_DIR={shlex.quote(str(settings.DATA_DIR))} {command}"
    return command


def user_for_one_time_token(token: str) -> User | None:
    user, signature = _split(token)
    return user if OneTimeSignature().check_token(user, signature) else None


def personal_token(guest: User) -> str:
    return f"{guest.pk}-{Link.PERSONAL.sign(_personal_text(guest))}"


def personal_link(guest: User) -> str:
    """A link that signs a guest in on any device, until it is revoked or the guest becomes a member."""
    return f"{settings.SITE_URL}{reverse('personal_sign_in', args=[personal_token(guest)])}"


def guest_for_personal_token(token: str) -> User | None:
    user, signature = _split(token)
    return user if user and user.is_guest and Link.PERSONAL.accepts(signature, _personal_text(user)) else None


def _personal_text(guest: User) -> str:
    return f"{guest.pk}:{guest.access_key}"


def _split(token: str) -> tuple[User | None, str]:
    user_id, _, signature = trimmed(token).lower().partition("-")
    if not (user_id.isdecimal() and len(user_id) < 19):
        return None, ""
    return User.objects.active().filter(pk=int(user_id)).first(), signature
