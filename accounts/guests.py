"""Guests: players who gave only a name."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts import languages, limits
from accounts.models import SiteSettings, User
from accounts.names import clean_name
from accounts.signup import may_sign_up
from accounts.zones import browser_zone


class GuestRefused(ValidationError):
    """No guest could be made.

    `code` is guests_off, invitation_only or too_fast; `message` is for the player.
    """


def guests_welcome(request: HttpRequest) -> bool:
    return SiteSettings.load().guests and may_sign_up(request)


def create_guest(name: str, *, face: str = "", time_zone: str = "", language_chosen: bool = False) -> User:
    guest = User(name=clean_name(name), is_guest=True, time_zone=time_zone)
    guest.language, guest.language_chosen = get_language() or "", language_chosen
    guest.face = face or User.objects.fresh_face()
    guest.set_unusable_password()
    guest.save()
    return guest


def admit_guest(request: HttpRequest, name: str, face: str = "") -> User:
    """Make a guest of this visitor, or raise GuestRefused."""
    if not SiteSettings.load().guests:
        raise GuestRefused(_("You need an account to play here."), code="guests_off")
    if not may_sign_up(request):
        raise GuestRefused(_("You need an invite link to play here."), code="invitation_only")
    if not limits.allow(request, "guest"):
        raise GuestRefused(limits.TOO_FAST, code="too_fast")
    return create_guest(
        name,
        face=face,
        time_zone=browser_zone(request),
        language_chosen=languages.browser_has_chosen(request),
    )
