"""How old a session is."""

import time

from django.http import HttpRequest

RENEW_AFTER_SECONDS = 24 * 3600
FRESH_FOR_SECONDS = 30 * 60


def note_sign_in(request: HttpRequest, **kwargs: object) -> None:
    request.session["signed_in_at"] = request.session["renewed_at"] = time.time()


def renew(request: HttpRequest) -> None:
    """Saving a session restarts its year. Once a day is enough, and spares a write on each request."""
    if time.time() - request.session.get("renewed_at", 0) > RENEW_AFTER_SECONDS:
        request.session["renewed_at"] = time.time()


def is_fresh(request: HttpRequest) -> bool:
    signed_in_at: float = request.session.get("signed_in_at", 0)
    return time.time() - signed_in_at < FRESH_FOR_SECONDS
