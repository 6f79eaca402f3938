"""Where people reach the site, and what follows from that."""

import re
from urllib.parse import urlsplit

from trashed_site import data_folder, environment


def parse_site_url(text: str) -> str:
    """The address as a browser writes it in an Origin header."""
    url = urlsplit(text)
    default_port = {"http": 80, "https": 443}.get(url.scheme)
    host = (url.hostname or "").encode("idna").decode()
    has_extras = url.path.strip("/") or url.query or url.fragment or url.username
    if not default_port or has_extras or not re.fullmatch(r"[a-z0-9.-]+|[a-f0-9:]+", host):
        raise ValueError(text)
    port = "" if url.port in (None, default_port) else f":{url.port}"
    return f"{url.scheme}://{bracketed(host)}{port}"


def bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def host_of(url: str) -> str:
    return bracketed(urlsplit(url).hostname or "")


SITE_URL = (
    environment.read("SITE_URL", parse_site_url, "an address with no path, like https://cards.example.org")
    # So that `adduser` prints links to the port that `serve` was given.
    or data_folder.read(data_folder.ADDRESS)
    or "http://127.0.0.1:8000"
)
LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS = [host_of(SITE_URL), *LOOPBACK]
CSRF_TRUSTED_ORIGINS = [SITE_URL]

# A remembered address is only for links: `serve` without SITE_URL is plain http again.
BEHIND_HTTPS = _https = environment.is_set("SITE_URL") and SITE_URL.startswith("https://")
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _https else None
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https
SECURE_SSL_HOST = urlsplit(SITE_URL).netloc if _https else None
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _https else 0
# HSTS for subdomains, and preloading, would bind other sites of the operator's domain.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Browsers ignore this header over plain http, and complain about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None
# Addresses hold invites and keys, so a Referer names only the origin.
SECURE_REFERRER_POLICY = "strict-origin"
