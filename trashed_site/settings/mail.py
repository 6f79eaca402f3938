"""The mail server."""

from email.utils import parseaddr
from urllib.parse import SplitResult, unquote, urlsplit

from trashed_site import environment

from .address import SITE_URL, host_of

_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}


def parse_email_url(text: str) -> SplitResult:
    url = urlsplit(text)
    if url.scheme not in _PORTS or not url.hostname or url.port == 0 or url.path.strip("/") or url.fragment:
        raise ValueError(text)
    return url


def parse_sender(text: str) -> str:
    mailbox, _, domain = parseaddr(text)[1].rpartition("@")
    if not mailbox or not domain or not text.isprintable():
        raise ValueError(text)
    return text


def default_sender(site_url: str) -> str:
    host = host_of(site_url)
    is_numeric = host.startswith("[") or host.replace(".", "").isdigit()
    return f"Trashed <trashed@{'localhost' if is_numeric else host}>"


_server = environment.read(
    "EMAIL_URL", parse_email_url, "like smtp://host:25, smtp+tls://user:password@host:587 or smtp+ssl://host"
)
MAIL_IS_PRINTED = _server is None
if _server is None:
    EMAIL_BACKEND = "trashed_site.printed_mail.PrintedMail"
else:
    EMAIL_HOST = _server.hostname
    EMAIL_PORT = _server.port or _PORTS[_server.scheme]
    EMAIL_HOST_USER = unquote(_server.username or "")
    EMAIL_HOST_PASSWORD = unquote(_server.password or "")
    EMAIL_USE_TLS = _server.scheme == "smtp+tls"
    EMAIL_USE_SSL = _server.scheme == "smtp+ssl"
EMAIL_TIMEOUT = 10

DEFAULT_FROM_EMAIL = environment.read(
    "DEFAULT_FROM_EMAIL", parse_sender, "an address, like cards@example.org or Cards <cards@example.org>"
) or default_sender(SITE_URL)
TRASHED_MAIL_DELAY = environment.number("TRASHED_MAIL_DELAY", default=120, most=24 * 3600)
