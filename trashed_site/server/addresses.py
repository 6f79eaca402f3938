"""Visits under another address than SITE_URL: this computer's, the home network's, or a wrong one."""

import logging

from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.http.request import split_domain_port
from django.middleware.security import SecurityMiddleware
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.views.csrf import csrf_failure as page_too_old
from django_htmx.http import HttpResponseClientRefresh

from accounts.direct_visits import is_direct
from accounts.views import moved
from trashed_site.environment import host_of

from .refusals import refusal
from .types import View

logger = logging.getLogger(__name__)

QUIET_SECONDS = 600  # Scanners try many names.


def _host(request: HttpRequest) -> str:
    """The host and port that were asked for, allowed or not."""
    return request.headers.get("Host", "").lower()


def moved_notice(request: HttpRequest) -> dict[str, bool]:
    """A context processor. Loopback goes on working after a move, so its players need telling."""
    return {"site_has_moved": settings.BEHIND_HTTPS and is_direct(request)}


class HttpsUnlessDirect(SecurityMiddleware):
    """Django's SecurityMiddleware, but direct visits stay on http, so a dead proxy locks no admin out."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:  # type: ignore[override]
        return None if is_direct(request) else super().process_request(request)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        if settings.BEHIND_HTTPS and is_direct(request):
            del response["Cross-Origin-Opener-Policy"]
            for cookie in response.cookies.values():
                cookie["secure"] = False
        return response


def lead_to_site_url(get_response: View) -> View:
    """Answer a visit under a wrong or former address with the page that leads to the right one."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        try:
            name = split_domain_port(request.get_host())[0]
        except DisallowedHost:
            _log_once(_host(request))
        else:
            is_former = settings.SITE_URL_IS_SET and name not in [
                host_of(settings.SITE_URL),
                *settings.LOOPBACK,
            ]
            # An admin who has just changed the address is in the middle of setting up.
            if not is_former or request.user.is_staff:
                return get_response(request)
        if request.path.startswith("/api/"):
            return refusal(request.path, 400, "wrong_host", f"This site's address is {settings.SITE_URL}.")
        if request.headers.get("HX-Request"):
            return HttpResponseClientRefresh()
        if request.path == reverse("moved"):
            return moved.leave(request)
        return _way_to_site(request, 400)

    return middleware


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Django's page for a refused form, unless the cause is an https proxy that SITE_URL does not name."""
    origin = request.headers.get("Origin", "")
    if settings.BEHIND_HTTPS or not origin.startswith("https://"):
        return page_too_old(request, reason)
    _log_once(origin)
    return _way_to_site(request, 403)


def _way_to_site(request: HttpRequest, status: int) -> HttpResponse:
    destination = request.get_full_path() if request.method == "GET" else reverse("home")
    response = moved.way_to_site(request, "/" + destination.lstrip("/"), status)
    add_never_cache_headers(response)
    return response


def _log_once(address: str) -> None:
    if cache.add("wrong-address-logged", True, QUIET_SECONDS):
        logger.warning(
            "A visitor came by %r, but this site's address is %s. "
            "If theirs is the right one, enter it on the admin's Set-up page, or set SITE_URL.",
            address[:100],
            settings.SITE_URL,
        )
