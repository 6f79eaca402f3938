"""Telling a visit at the site's own computer from one that a proxy or a tunnel has passed on."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via", "cf-connecting-ip")


def is_forwarded(request: HttpRequest) -> bool:
    """A tunnel arrives from 127.0.0.1 too, so only its headers give it away."""
    return any(name.lower().startswith(PROXY_HEADERS) for name in request.headers)


def is_direct(request: HttpRequest) -> bool:
    """Whether the request came straight to this process, under another address than SITE_URL."""
    host = request.headers.get("Host", "").lower()
    return not is_forwarded(request) and host != urlsplit(settings.SITE_URL).netloc


def is_from_home(request: HttpRequest) -> bool:
    """Anybody can type `localhost` into a header, so the peer must not be on the internet either."""
    peer = request.META.get("REMOTE_ADDR", "")
    return bool(peer) and is_direct(request) and not ip_address(peer).is_global
