"""The code that Telegram hands to the bot when a player taps Start. Making one stores nothing."""

import re
from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from accounts.signed_links import Link
from games.models import TelegramBot

LASTS = timedelta(minutes=15)
CODE = re.compile(r"([0-9]{1,18})-([0-9]{1,11})-[0-9a-f]{32}")  # Telegram allows 64 characters.


def start_link(bot: TelegramBot, user: User) -> str:
    expires = int((timezone.now() + LASTS).timestamp())
    signature = Link.TELEGRAM_START.sign(_signed_text(user, expires))
    return f"https://t.me/{bot.username}?start={user.pk}-{expires}-{signature}"


def user_named_by(code: str) -> User | None:
    """The player that a code claims to be for. Only `holds` says whether that is true."""
    parts = CODE.fullmatch(code)
    return User.objects.filter(pk=parts[1]).first() if parts else None


def holds(code: str, user: User) -> bool:
    _user_id, written, signature = code.split("-")
    expires = int(written)
    # Far more time is left than a code is given only if the clock has been set back.
    is_in_time = 0 < expires - timezone.now().timestamp() <= 2 * LASTS.total_seconds()
    return (
        is_in_time and user.is_active and Link.TELEGRAM_START.accepts(signature, _signed_text(user, expires))
    )


def _signed_text(user: User, expires: int) -> str:
    return f"{user.pk}-{expires}-{user.access_key}-{user.mail_to}-{user.chats_linked}"
