"""Devices are shared: one person leaves, or another signs in, and nobody's games are lost."""

from django.conf import settings
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts import waits
from accounts.cookies import PASSES_COOKIE
from accounts.decorators import current_user
from accounts.redirects import next_url
from accounts.sign_in_links import personal_link
from games.queries.members import has_a_place


@never_cache
def sign_out(request: HttpRequest) -> HttpResponse:
    """Sign out, also for "Not you?". Whoever would have no way back is asked first."""
    user, destination = current_user(request), next_url(request, "home")
    if user is None:
        return leave(request, destination) if request.method == "POST" else HttpResponseRedirect(destination)
    # A pupil's way back is their card.
    would_lose_games = not (user.email or user.is_pupil) and has_a_place(user)
    gets_no_code = settings.MAIL_IS_PRINTED or user.mail_refused_at is not None
    locked_out = bool(user.email) and gets_no_code and not user.has_usable_password()
    would_lose_wait = waits.stage(request) in ("waiting", "over")
    must_ask = would_lose_games or locked_out or would_lose_wait
    if request.method == "POST" and ("confirmed" in request.POST or not must_ask):
        return leave(request, destination)
    link = personal_link(user) if user.is_guest and would_lose_games else None
    context = {
        "link": link,
        "next": destination,
        "locked_out": locked_out,
        "would_lose_wait": would_lose_wait,
    }
    return render(request, "people/sign_out.html", context)


def leave(request: HttpRequest, destination: str) -> HttpResponse:
    logout(request)
    response = HttpResponseRedirect(destination)
    response.delete_cookie(PASSES_COOKIE)
    return response
