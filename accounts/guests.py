"""Guests: players who gave only a name."""

from typing import cast

from django.core.exceptions import ValidationError
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts import languages, limits, sign_in_links
from accounts.models import SiteSettings, User
from accounts.names import clean_name
from accounts.signup import may_sign_up
from accounts.zones import browser_zone

# The session's key for the guest who played here before a member signed in, whose games are on offer.
OFFERED = "guest_to_adopt"

# Sent with a `guest`. A receiver answers with the player in whose place they were let back in, if any.
asking_for_original = Signal()


class GuestRefused(ValidationError):
    """No guest could be made.

    `code` is guests_off, invitation_only or too_fast; `message` is for the player.
    """


def guests_welcome(request: HttpRequest) -> bool:
    return SiteSettings.load().guests and may_sign_up(request)


def create_guest(name: str, *, time_zone: str = "", language_chosen: bool = False) -> User:
    guest = User(name=clean_name(name), is_guest=True, time_zone=time_zone)
    guest.language, guest.language_chosen = get_language() or "", language_chosen
    guest.set_unusable_password()
    guest.save()
    return guest


def admit_guest(request: HttpRequest, name: str) -> User:
    """Make a guest of this visitor, or raise GuestRefused."""
    if not SiteSettings.load().guests:
        raise GuestRefused(_("You need an account to play here. Please sign in."), code="guests_off")
    if not may_sign_up(request):
        raise GuestRefused(_("You need an invite link to play here."), code="invitation_only")
    if not limits.allow(request, "guest"):
        raise GuestRefused(limits.TOO_FAST, code="too_fast")
    return create_guest(
        name, time_zone=browser_zone(request), language_chosen=languages.browser_has_chosen(request)
    )


def original_of(guest: User | None) -> User | None:
    """Whom this guest stands in for. Signing in as that player makes the two one again."""
    answers = asking_for_original.send(None, guest=guest) if guest and guest.is_guest else []
    return cast(User | None, answers[0][1]) if answers else None


def original_at(guest: User | None, address: str) -> User | None:
    """The guest's original, if their mail goes to this address. Whoever reads it there is that player."""
    original = original_of(guest)
    return original if original and original.mail_to == address else None


def offer_for_adoption(request: HttpRequest, guest: User) -> None:
    # Their token, not their id: revoking the guest's access withdraws the offer too.
    request.session[OFFERED] = sign_in_links.personal_token(guest)


def offered_guest(request: HttpRequest) -> User | None:
    return sign_in_links.guest_for_personal_token(request.session.get(OFFERED, ""))


def close_offer(request: HttpRequest) -> None:
    request.session.pop(OFFERED, None)
