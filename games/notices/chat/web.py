"""One call to a chat service. Its URL holds a secret, so no failure quotes it."""

from datetime import timedelta
from http import HTTPStatus
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import requests
from django.core.cache import cache
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.sending.failures import Outage, TooFast, Unconfirmed

SECONDS_TO_CONNECT, SECONDS_TO_ANSWER = 5, 15
LONGEST_WAIT_SECONDS = 24 * 3600


class Answer(NamedTuple):
    host: str
    status: int
    body: dict[str, Any]  # Empty if it was no JSON object, as from a proxy in between.

    def __str__(self) -> str:
        return f"{self.host} answered {self.status}"


def post(url: str, payload: dict[str, Any], *, seconds: float | None = None, agent: str = "") -> Answer:
    """Raises TooFast, without calling, for as long as the service has asked this URL to wait."""
    host, key = urlsplit(url).netloc, f"chat.wait.{salted_hmac('chat wait', url).hexdigest()}"
    if (until := cache.get(key)) and until > timezone.now():
        raise TooFast(f"{host} has asked us to wait", until)
    try:
        response = requests.post(
            url,
            json=payload,
            headers={"User-Agent": agent} if agent else None,
            timeout=(SECONDS_TO_CONNECT, seconds or SECONDS_TO_ANSWER),
            allow_redirects=False,
        )
    except requests.ReadTimeout:
        raise Unconfirmed(f"{host} did not answer in time") from None
    except requests.RequestException as error:
        raise Outage(f"{host} cannot be reached ({type(error).__name__})") from None
    answer = Answer(host, response.status_code, _object_in(response))
    if answer.status == HTTPStatus.TOO_MANY_REQUESTS and (wait := _seconds_to_wait(response, answer.body)):
        until = timezone.now() + timedelta(seconds=wait)
        cache.set(key, until, timeout=wait + 1)
        raise TooFast(f"{answer}, and asks us to wait {wait:g} seconds", until)
    return answer


def check_that_it_answers(url: str) -> None:
    """Raises Outage if the URL's server is silent. Any answer will do, and nothing secret is sent."""
    server = urlsplit(url)
    try:
        requests.head(
            f"{server.scheme}://{server.netloc}/", timeout=SECONDS_TO_CONNECT, allow_redirects=False
        )
    except requests.RequestException as error:
        raise Outage(f"{server.netloc} cannot be reached ({type(error).__name__})") from None


def _object_in(response: requests.Response) -> dict[str, Any]:
    try:
        body = response.json()
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}


def _seconds_to_wait(response: requests.Response, body: dict[str, Any]) -> float:
    """Telegram says it under `parameters`, Discord at the top, and Discord's proxy in a header only."""
    said = body.get("parameters", body).get("retry_after") or response.headers.get("Retry-After", 0)
    try:
        return min(float(said), LONGEST_WAIT_SECONDS)
    except ValueError:  # The header may be a date. The usual waits between tries then do.
        return 0
