"""Testing that an address leads to this very site, through a proxy that is set up rightly."""

import json
import secrets
from contextlib import suppress
from functools import cache
from urllib.parse import urlsplit

import requests
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.utils.crypto import salted_hmac

from trashed_site.database.schema import database_id

from .outside import ConnectingTo, WayFromOutside, is_short_cut
from .types import View

PATH = "/healthz/address"
SECONDS = 10
SECONDS_TO_CONNECT_OUTSIDE = 3
LONGEST_ANSWER = 1024


class AddressFault(Exception):
    """What is wrong with an address and how to mend it, in words for the operator."""


def check_address(site_url: str, way: WayFromOutside | None = None) -> bool:
    """Ask `site_url` over the network whether it is this site. Raises AddressFault if it is not.

    Returns False if it answers on this computer, but has never been reached from outside it.
    It may wait for SECONDS a few times over, so it must not run on the game thread.
    """
    if not is_short_cut(site_url):
        _check(site_url)
        return True
    if _is_reached_from_outside(way or WayFromOutside(site_url)):
        return True
    _check(site_url)
    return False


def _is_reached_from_outside(way: WayFromOutside) -> bool:
    """A failure is a fault only once this way has worked: some routers never let a site reach itself."""
    fault = None
    if way.proven:
        try:
            _check(way.site_url, through=way.proven)
        except AddressFault as error:
            fault = error
        else:
            return True
    # Just one, by lot, as a long wait here would look like an outage.
    if others := way.others():
        with suppress(AddressFault):
            _check(way.site_url, through=(address := secrets.choice(others)))
            way.note_success(address)
            return True
    if fault:
        raise AddressFault(f"It cannot be reached from outside, so check the internet connection. {fault}")
    return False


def _check(site_url: str, *, through: str = "") -> None:
    question = secrets.token_hex(16)
    answer = _ask(site_url, question, through)
    if answer.get("proof") != _proof(question):
        raise AddressFault(f"Another site answers at {site_url}. Point the tunnel or proxy at this one.")
    address = urlsplit(site_url)
    if answer.get("host") != address.netloc:
        raise AddressFault(f"The proxy at {site_url} must pass on the Host header as the browser sent it.")
    if address.scheme == "https" and answer.get("scheme") != "https":
        raise AddressFault(f"The proxy at {site_url} must send the header X-Forwarded-Proto: https.")


def _ask(site_url: str, question: str, through: str) -> dict[str, object]:
    session = requests.Session()
    if through:
        session.mount("https://", ConnectingTo(through))
    try:
        with (
            session,
            session.get(
                site_url + PATH,
                params={"question": question},
                headers={"Host": urlsplit(site_url).netloc},
                timeout=(SECONDS_TO_CONNECT_OUTSIDE if through else SECONDS, SECONDS),
                allow_redirects=False,
                stream=True,
            ) as response,
        ):
            body = next(response.iter_content(LONGEST_ANSWER), b"")
    except requests.exceptions.SSLError:
        raise AddressFault(
            f"{site_url} has no certificate that this computer trusts. A new one can take a few minutes."
        ) from None
    except (OSError, ValueError):  # The errors of requests are OSErrors.
        raise AddressFault(
            f"Nothing answers at {site_url}. Check the spelling, and that the tunnel or proxy is running."
        ) from None
    if response.is_redirect:
        raise AddressFault(
            f"{site_url} sends visitors on to another address. Use the one where they end up, "
            "which most likely begins with https://."
        )
    if response.status_code >= 500:
        raise AddressFault(
            f"The tunnel or proxy at {site_url} cannot reach this site (error {response.status_code}). "
            "Check the port that it passes visitors on to."
        )
    try:
        return dict(json.loads(body))
    except (ValueError, TypeError):
        return {}


_database_id = cache(database_id)


def _proof(question: str) -> str:
    """Only this site can work it out. The one that it was restored from has its key, but not its database."""
    return salted_hmac("address check", _database_id() + question, algorithm="sha256").hexdigest()


def answer_address_check(get_response: View) -> View:
    """Answer `check_address` before host and https are checked: a new address is not allowed yet."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path != PATH:
            return get_response(request)
        answer = {
            "proof": _proof(request.GET.get("question", "")),
            "host": request.headers.get("Host"),
            "scheme": request.headers.get("X-Forwarded-Proto", "").partition(",")[0].strip(),
        }
        return JsonResponse(answer, headers={"Cache-Control": "no-store"})

    return middleware
