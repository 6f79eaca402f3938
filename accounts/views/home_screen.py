"""Where the site starts from a phone's Home Screen.

Before iOS 17.2 it starts there with no cookies, so a guest's start address is a link that signs them in. It
holds only while the session that it was made for does, so signing out leaves no way in on a shared device.
"""

from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts.decorators import current_user
from accounts.models import User
from accounts.signed_links import Link

from .link_pages import offer_sign_in

# Enough of a session's key to find it, and far too little to use it.
HINT_LENGTH = 8


def start_url(request: HttpRequest) -> str:
    user = current_user(request)
    if user is None:
        return reverse("home")
    if not user.is_guest:
        return reverse("my_games")  # With no cookies, this asks them to sign in.
    hint = (request.session.session_key or "")[:HINT_LENGTH]
    return reverse("home_screen", args=[user.pk, hint, Link.HOME_SCREEN.sign(_signed_text(user, hint))])


@never_cache
def start(request: HttpRequest, user_id: int, hint: str, signature: str) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("home")
    guest = User.objects.active().filter(pk=user_id, is_guest=True).first()
    sessions = Session.objects.filter(pk__startswith=hint, expire_date__gt=timezone.now())
    if guest and Link.HOME_SCREEN.accepts(signature, _signed_text(guest, hint)) and sessions.exists():
        return offer_sign_in(request, guest)
    return redirect("my_games")


def _signed_text(guest: User, hint: str) -> str:
    return f"{guest.pk}:{guest.access_key}:{hint}"
