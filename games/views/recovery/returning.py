"""A guest whose seats were handed over turns up again, in the old browser or in the new one."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts.decorators import current_user
from accounts.guests import original_of
from accounts.models import User
from games.actions import handovers, people

View = Callable[[HttpRequest], HttpResponse]


def returning_guest_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        user = current_user(request)
        _take_seats_back(request)
        response = get_response(request)
        if current_user(request) != user:
            _reunite(request, before=user)
            _take_seats_back(request)  # The page that follows a sign-in looks like a reload.
        return response

    return middleware


def _take_seats_back(request: HttpRequest) -> None:
    user = current_user(request)
    if not (user and user.handed_over and _is_a_persons_doing(request)):
        return
    if handovers.take_back(user=user):
        told = _("Someone was let in as you on another device. You are here, so we have undone that.")
        offer = _("If that was you, open your personal link there.")
        messages.warning(
            request, format_html('{} <a href="{}">{}</a>', told, reverse("personal_link"), offer)
        )
    elif user.handovers.exists():
        told = _(
            "Some of your games were moved to another device. If that wasn’t you, open one of their "
            "links here and ask for your seat back."
        )
        messages.warning(request, told)


def _is_a_persons_doing(request: HttpRequest) -> bool:
    """A forgotten tab reloads by itself, with a Cache-Control header, and fetches things that are no page."""
    is_for_a_page = "text/html" in request.headers.get("Accept", "text/html")
    is_automatic = "Cache-Control" in request.headers or "HX-Request" in request.headers
    return request.method == "POST" or (is_for_a_page and not is_automatic)


def _reunite(request: HttpRequest, *, before: User | None) -> None:
    """A browser that was let back in on somebody's word has now signed in as the lost guest herself."""
    user = current_user(request)
    if before and user and user == original_of(before):
        people.adopt_guest(guest=before, member=user)
        messages.success(request, _("All your games are on this device now."))
