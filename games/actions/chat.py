"""Linking a player to a chat, and ending that. A player has one chat; several players may share it."""

from django.db import transaction

from accounts.models import User
from accounts.models.chat import ChatApp, telegram_address
from games.models.notice import Channel
from games.notices.chat import start_codes

from .reminders import owe_waiting_turns
from .transaction import lock_user


@transaction.atomic
def link_chat(*, user: User, app: ChatApp, address: str) -> None:
    lock_user(user)
    user.chat_app, user.chat_address = app, address
    user.chats_linked += 1
    user.save(update_fields=["chat_app", "chat_address", "chats_linked"])
    owe_waiting_turns(user=user, channel=Channel.CHAT)


@transaction.atomic
def link_telegram(*, code: str, chat_id: int) -> User | None:
    """The player who is now linked, or None if the start code is wrong, old or used."""
    if (user := start_codes.user_named_by(code)) is None:
        return None
    lock_user(user)
    if not start_codes.holds(code, user):
        return None
    link_chat(user=user, app=ChatApp.TELEGRAM, address=telegram_address(chat_id))
    return user


def unlink_chat(*, user: User) -> None:
    User.objects.filter(pk=user.pk).update(chat_app="", chat_address="")


def unlink_telegram(*, chat_id: int) -> None:
    """For every player who is told in that chat."""
    User.objects.filter(chat_address=telegram_address(chat_id)).update(chat_app="", chat_address="")
