"""What the forms that seat someone share: who is sending them, and whether they were sent before."""

import secrets

from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from accounts import limits
from accounts.decorators import current_user
from accounts.guests import GuestRefused, admit_guest
from accounts.models import User
from accounts.signing_in import sign_in
from games.actions.arrivals import guest_once
from games.errors import Forbidden, Full, Invalid, Refused

STALE_PAGE = _("That button didn’t work. Please try again from this page.")


class TooFast(Refused):
    status = 429


def check_rate(request: HttpRequest, action: limits.Action) -> None:
    if not limits.allow(request, action):
        raise TooFast(str(limits.TOO_FAST))


def form_key(request: HttpRequest) -> str:
    """A key that two copies of a form share, and nothing else does: each page masks its CSRF token anew."""
    fields = {name: values for name, values in request.POST.lists() if name != "cut"}
    fields.setdefault("csrfmiddlewaretoken", [secrets.token_hex()])
    return salted_hmac("form", repr((request.path, sorted(fields.items()))), algorithm="sha256").hexdigest()


def player(request: HttpRequest, name: str, *, face: str = "", may_be_new: bool = True) -> User:
    """Whoever is signed in, or else a new guest with this name and face."""
    if user := current_user(request):
        return user

    def make_guest() -> User:
        if not may_be_new:
            raise Full(str(_("This table is full.")))
        return admit_guest(request, name, face)

    csrf_secret = request.META.get("CSRF_COOKIE")
    try:
        guest = guest_once(form_key=form_key(request), make_guest=make_guest)
    except GuestRefused as refusal:
        raise (TooFast if refusal.code == "too_fast" else Forbidden)(refusal.messages[0]) from refusal
    sign_in(request, guest, keep_passes=True)  # A guest has no second step, so its redirect is not needed.
    if csrf_secret:
        # Signing in replaced it, which would turn a second tap on the same page into an error.
        request.META["CSRF_COOKIE"] = csrf_secret
    return guest


def posted_number(request: HttpRequest, name: str) -> int:
    text = request.POST.get(name, "")
    if not (text.isdecimal() and len(text) < 10):
        raise Invalid(str(STALE_PAGE))
    return int(text)
