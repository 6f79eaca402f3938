"""Reading and parsing the variables of settings.py.

Each comes from the environment, or else from settings.env in the data folder. An empty one counts as unset.
"""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar
from urllib.parse import SplitResult, parse_qsl, quote, unquote, unquote_plus, urlsplit

import certifi
from platformdirs import user_data_path

from accounts.sending.wire import mailbox_of
from trashed_site import settings_file

T = TypeVar("T")

SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
ESCAPING = "In a user name or password, write @ as %40, / as %2F, # as %23, ? as %3F and % as %25"
# A host without a dot will do for a mail server at home.
SENDERS_ADDRESS = re.compile(r'[^\s"@]+@([\w-]+(\.[\w-]+)*|\[[\w.:]+\])', re.ASCII)
# In the query of DATABASE_URL these are for Django, and all else is for the driver.
DJANGO_DATABASE_OPTIONS = {
    "ATOMIC_REQUESTS",
    "AUTOCOMMIT",
    "CONN_HEALTH_CHECKS",
    "CONN_MAX_AGE",
    "DISABLE_SERVER_SIDE_CURSORS",
}
# How `serve` and `web` tell settings.py the addresses that they listen on. It is not for the operator.
LISTENING_AT = "_TRASHED_LISTENING_AT"
# Likewise, how `serve` was started: "here", "everywhere" or "dev".
SERVING = "_TRASHED_SERVING"

_names_read: set[str] = set()


class CannotStart(Exception):
    """The site cannot start.

    One line for the operator, naming the cause. The command line prints it without a traceback.
    """


class MustBe(ValueError):
    """A parser's own ending for the error "NAME must be ...", where it knows the cause."""


def data_dir() -> Path:
    chosen = os.environ.get("TRASHED_DATA_DIR", "").strip()
    return parse_folder(chosen) if chosen else user_data_path("trashed", appauthor=False)


def saved() -> dict[str, str]:
    """The variables in settings.env."""
    path = data_dir() / settings_file.NAME
    try:
        return settings_file.values(path)
    except OSError as error:
        raise CannotStart(f"TRASHED_DATA_DIR: cannot read {path} ({error.strerror}).") from None
    except UnicodeError:
        raise CannotStart(f"{path} is not UTF-8 text. Save it again, with the encoding UTF-8.") from None
    except ValueError as error:
        raise CannotStart(f"In {path}, {error}.") from None


def is_fixed(name: str) -> bool:
    """Whether the environment sets this variable, so that settings.env cannot."""
    return bool(os.environ.get(name, "").strip())


def fixed() -> dict[str, str]:
    """The site's variables that the environment sets."""
    return {name: os.environ[name].strip() for name in sorted(_names_read) if is_fixed(name)}


def text_of(name: str) -> str:
    return (os.environ[name] if is_fixed(name) else saved().get(name, "")).strip()


def is_set(name: str) -> bool:
    return bool(text_of(name))


def read(name: str, parse: Callable[[str], T], expected: str) -> T | None:
    """Parse a variable, or give None if it is unset. `expected` completes the error "NAME must be ..."."""
    _names_read.add(name)
    if not (text := text_of(name)):
        return None
    try:
        return parse(text)
    except ValueError as error:
        # The value is not repeated: it may hold a password.
        place = "" if is_fixed(name) else f" It is set in {data_dir() / settings_file.NAME}."
        cure = error if isinstance(error, MustBe) else expected
        raise CannotStart(f"{name} must be {cure}.{place}") from None


def refuse_unread_names() -> None:
    """Raise CannotStart if settings.env holds a name that nothing has read, such as a misspelt one."""
    if unread := sorted(saved().keys() - _names_read):
        raise CannotStart(
            f"{data_dir() / settings_file.NAME} cannot set {', '.join(unread)}. "
            "Check the spelling against docs/operators/settings.md."
        )


def number(name: str, *, default: int, most: int) -> int:
    def parse(text: str) -> int:
        if not 0 <= int(text) <= most:
            raise ValueError(text)
        return int(text)

    value = read(name, parse, f"a whole number from 0 to {most}")
    return default if value is None else value


def switch(name: str, *, default: bool) -> bool:
    value = read(name, lambda text: ["off", "on"].index(text.lower()), "on or off")
    return default if value is None else bool(value)


def folder(name: str, *, default: Path) -> Path:
    return read(name, parse_folder, "a folder") or default


def parse_folder(text: str) -> Path:
    return Path(os.path.expanduser(text)).absolute()  # noqa: PTH111


def parse_site_url(text: str) -> str:
    """The address as a browser writes it in an Origin header."""
    url = urlsplit(text)
    default_port = {"http": 80, "https": 443}.get(url.scheme)
    host = (url.hostname or "").encode("idna").decode()
    has_extras = url.path.strip("/") or url.query or url.fragment or "@" in url.netloc
    if not default_port or has_extras or not re.fullmatch(r"[a-z0-9.-]+|[a-f0-9:]+", host):
        raise ValueError(text)
    port = "" if url.port in (None, default_port) else f":{url.port}"
    return f"{url.scheme}://{bracketed(host)}{port}"


def parse_resolver(text: str) -> str:
    url = urlsplit(text)
    return parse_site_url(f"{url.scheme}://{url.netloc}") + url.path


def bracketed(host: str) -> str:
    """A host as it is written in a URL, where an IPv6 address needs brackets."""
    return f"[{host}]" if ":" in host else host


def host_of(url: str) -> str:
    return bracketed(urlsplit(url).hostname or "")


def parse_email_url(text: str) -> SplitResult:
    url = urlsplit(text)
    if url.query and "@" not in url.query:
        raise MustBe("without a query. For encryption, begin it with smtp+tls:// (STARTTLS) or smtp+ssl://")
    has_extras = url.path.strip("/") or url.query or url.fragment or not text.isprintable()
    if url.scheme not in SMTP_PORTS or not url.hostname or has_extras or url.port == 0:
        raise ValueError(text)
    if bool(url.username) != bool(url.password):  # Django would not sign in at all.
        raise MustBe("given both a user name and a password, or neither")
    if not unquote(f"{url.username}{url.password}").isascii():  # Python's smtplib cannot send others.
        raise MustBe("given a user name and password of English letters, digits and signs only")
    return url


def parse_sender(text: str) -> str:
    """Refuses what the parsers of mail would only guess at, as a server then refuses every mail."""
    if re.fullmatch(r"[^<>@]*[^<>@\s]\s+[^<>@\s]+@[^<>@\s]+", text):
        raise MustBe("given its address in angle brackets after a name, like Cards <cards@example.org>")
    mailbox = mailbox_of(text)
    if not text.isprintable() or text != text.strip(","):
        raise ValueError(text)
    if not SENDERS_ADDRESS.fullmatch(mailbox.addr_spec):
        raise MustBe("given an address like cards@example.org, with no space, quote or stray sign in it")
    return text


def default_sender(site_url: str) -> str:
    host = host_of(site_url).rstrip(".")
    is_numeric = host.startswith("[") or host.replace(".", "").isdigit()
    return f"Trashed <trashed@{'localhost' if is_numeric else host}>"


def parse_bot_token(text: str) -> str:
    if not re.fullmatch(r"\d{1,20}:[\w-]+", text, re.ASCII):
        raise ValueError(text)
    return text


def parse_hosts(text: str) -> list[str]:
    """Each entry as `host` or `host:port`, or as an origin if it was given with its scheme."""
    hosts = []
    for entry in text.replace(",", " ").split():
        if "://" in entry:
            hosts.append(parse_site_url(entry))
        else:
            host, port = host_of(parse_site_url(f"http://{entry}")), urlsplit(f"//{entry}").port
            hosts.append(f"{host}:{port}" if port else host)
    return hosts


def parse_database_url(text: str) -> dict[str, object]:
    """Not by libpq's parser, which misreads a password that holds a bare @ or %."""
    url = urlsplit(text)
    if (
        url.scheme not in ("postgres", "postgresql")
        or not url.path.strip("/")
        or url.fragment
        or url.port == 0
    ):
        raise ValueError(text)
    host, name = unquote(url.hostname or ""), unquote_plus(url.path[1:])
    if name.startswith("/"):  # A socket's folder, as in postgres:////var/run/postgresql/name
        host, _, name = name.rpartition("/")
    options: dict[str, object] = {"connect_timeout": 2}
    database: dict[str, object] = {
        "ENGINE": "trashed_site.database.postgresql",
        "NAME": name,
        "USER": unquote(url.username or ""),
        "PASSWORD": unquote(url.password or ""),
        "HOST": host,
        "PORT": url.port or "",
        "OPTIONS": options,
    }
    for option, value in parse_qsl(url.query):
        if option.upper() in DJANGO_DATABASE_OPTIONS:
            database[option.upper()] = value.lower() not in ("0", "false")
        else:
            options[option] = int(value) if value.isdecimal() else value
    return database


def parse_redis_url(text: str) -> str:
    url = urlsplit(text)
    if url.scheme not in ("redis", "rediss") or not url.hostname or url.fragment or url.port == 0:
        raise ValueError(text)
    int(url.path.strip("/") or 0)
    text = url.scheme + text[len(url.scheme) :]
    if url.scheme == "rediss" and "ssl_ca_certs" not in dict(parse_qsl(url.query)):
        # Redis's client trusts this file as well as the system.
        return f"{text.removesuffix('?')}{'&' if url.query else '?'}ssl_ca_certs={quote(certifi.where())}"
    return text
