from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.core.exceptions import DisallowedHost, MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.http.request import split_domain_port
from django.middleware.gzip import GZipMiddleware

from accounts.direct_visits import is_forwarded
from games.actions import clock_jumps
from trashed_site.database.outage import OUTAGE_ERRORS

from .types import View

POLICY = (
    "default-src 'self'; img-src 'self' data:; connect-src 'self' {socket}; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def is_page(response: HttpResponseBase) -> bool:
    return response.get("Content-Type", "").startswith("text/html")


def content_security_policy(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        host = ""
        with suppress(DisallowedHost):  # A refused Host header is never echoed.
            host = request.get_host() if is_page(response) else ""
        # Older Safari does not count a websocket as 'self'.
        socket = f"{'wss' if request.is_secure() else 'ws'}://{host}" if host else ""
        response.headers.setdefault("Content-Security-Policy", POLICY.format(socket=socket))
        return response

    return middleware


def local_requests_only(get_response: View) -> View:
    """With debug pages on, refuse what a proxy or a tunnel passes on: it arrives by loopback too."""
    if not settings.DEBUG:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponseBase:
        host = split_domain_port(request.headers.get("Host", ""))[0]
        if is_forwarded(request) or host not in settings.LOOPBACK:
            text = "This site runs with --dev, so it answers only the computer that it runs on."
            return HttpResponse(text, content_type="text/plain", status=403)
        return get_response(request)

    return middleware


def client_address(get_response: View) -> View:
    """Leaves the visitor's address in REMOTE_ADDR, and no other, for our rate limits and allauth's."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        # A proxy appends its peer or replaces the header, so only the last entries are sure to be true.
        hops = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
        if "HTTP_X_FORWARDED_FOR" in request.META:
            request.META["HTTP_X_FORWARDED_FOR"] = ""  # Emptied and not removed, as it shows a proxy.
        if 0 < settings.TRASHED_PROXY_COUNT <= len(hops):
            try:
                if not ip_address(request.META["REMOTE_ADDR"]).is_global:
                    request.META["REMOTE_ADDR"] = str(ip_address(hops[-settings.TRASHED_PROXY_COUNT].strip()))
            except ValueError:
                pass
        return get_response(request)

    return middleware


def follow_the_clock(get_response: View) -> View:
    """Follow a jump of the clock before a session is judged by it, or a move is timed."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        with suppress(*OUTAGE_ERRORS):  # Pages can still be read on a full disk.
            clock_jumps.follow_if_jumped()
        return get_response(request)

    return middleware


class CompressPages(GZipMiddleware):
    """Django's gzip (which pads against BREACH), for HTML only: API answers are too small to gain."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if is_page(response):
            return super().process_response(request, response)
        return response
