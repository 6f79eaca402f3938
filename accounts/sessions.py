"""Keeping a session alive, knowing how fresh it is, and ending them all."""

import time

from django.http import HttpRequest

from accounts import waits
from accounts.models.user import User, new_access_key, new_card_code


def revoke_everything(user: User, *, keep_wait: bool = False) -> None:
    """Ends every session, link, card, seat pass, push subscription and chat, and deletes the API tokens.

    To keep the current session, call Django's `update_session_auth_hash` afterwards.
    """
    user.access_key, user.guest_key = new_access_key(), ""
    user.card_code = new_card_code() if user.is_pupil else ""
    user.has_push, user.chat_address = False, ""
    user.save(update_fields=["access_key", "guest_key", "card_code", "has_push", "chat_address"])
    if not keep_wait:
        waits.cancel(user)
    user.api_tokens.all().delete()


RENEW_AFTER_SECONDS = 24 * 3600
FRESH_FOR_SECONDS = 30 * 60


def note_sign_in(request: HttpRequest, **kwargs: object) -> None:
    request.session["signed_in_at"] = request.session["renewed_at"] = time.time()
    request.session.set_expiry(None)  # A stranger's session is a short one.


def renew(request: HttpRequest) -> None:
    """Restart the session's year. Once a day is enough, and spares a write on each request."""
    if abs(time.time() - request.session.get("renewed_at", 0)) > RENEW_AFTER_SECONDS:
        request.session["renewed_at"] = time.time()


def is_fresh(request: HttpRequest) -> bool:
    signed_in_at: float = request.session.get("signed_in_at", 0)
    return abs(time.time() - signed_in_at) < FRESH_FOR_SECONDS  # The clock may have been set back.
