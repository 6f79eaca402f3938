"""Links that sign someone in. They are signed with the user's access key, so nothing is stored."""

import shutil
import sysconfig
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import base36_to_int, int_to_base36

from accounts.command_lines import command_line
from accounts.models import User
from accounts.signed_links import Link, trimmed
from accounts.site_time import link_time

ONE_TIME_LINK_LASTS = timedelta(days=3)
ONE_TIME_EPOCH = datetime(2001, 1, 1, tzinfo=UTC)


def one_time_link(user: User) -> str:
    """A link that works until the user next signs in, or the site has been up for three days."""
    token = f"{user.pk}-{_one_time_signature(user, _seconds_now())}"
    return f"{settings.SITE_URL}{reverse('one_time_sign_in', args=[token])}"


def signin_command(address: str, *, with_path: bool) -> str:
    """What the operator types to get such a link. `scripts/serve` does not put `trashed` on the PATH."""
    program = (with_path and shutil.which("trashed", path=sysconfig.get_path("scripts"))) or "trashed"
    return command_line(program, "signin", address, data_folder=settings.DATA_DIR if with_path else None)


def user_for_one_time_token(token: str) -> User | None:
    user, signature = _split(token)
    try:
        made_at = base36_to_int(signature.partition("-")[0])
    except ValueError:
        return None
    if user and constant_time_compare(signature, _one_time_signature(user, made_at)):
        return user if _seconds_now() - made_at <= ONE_TIME_LINK_LASTS.total_seconds() else None
    return None


def personal_token(guest: User) -> str:
    return f"{guest.pk}-{Link.PERSONAL.sign(_personal_text(guest))}"


def personal_link(guest: User) -> str:
    """A link that signs a guest in on any device, until it is revoked or the guest becomes a member."""
    return f"{settings.SITE_URL}{reverse('personal_sign_in', args=[personal_token(guest)])}"


def guest_for_personal_token(token: str) -> User | None:
    user = user_for_personal_token(token)
    return user if user and user.is_guest else None


def user_for_personal_token(token: str) -> User | None:
    user, signature = _split(token)
    return user if user and Link.PERSONAL.accepts(signature, _personal_text(user)) else None


def _one_time_signature(user: User, made_at: int) -> str:
    """In the format of Django's links to reset a password, whose generator cannot be given another clock."""
    last_sign_in = user.last_login and user.last_login.timestamp()
    signed = f"{user.pk}:{user.access_key}:{user.mail_to}:{last_sign_in}:{made_at}"
    digest = salted_hmac("one-time link", signed, algorithm="sha256").hexdigest()
    return f"{int_to_base36(made_at)}-{digest[::2]}"


def _seconds_now() -> int:
    return max(int((link_time() - ONE_TIME_EPOCH).total_seconds()), 0)


def _personal_text(guest: User) -> str:
    return f"{guest.pk}:{guest.access_key}"


def _split(token: str) -> tuple[User | None, str]:
    user_id, _, signature = trimmed(token).lower().partition("-")
    if not (user_id.isdecimal() and len(user_id) < 19):
        return None, ""
    return User.objects.active().filter(pk=int(user_id)).first(), signature
