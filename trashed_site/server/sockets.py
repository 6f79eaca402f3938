"""Routes websockets, and refuses those that another site opens."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from channels.routing import URLRouter
from django.conf import settings
from django.http.request import split_domain_port, validate_host

from games import api
from games.circles import sockets as circles
from games.clubs import sockets as clubs
from games.sockets import pages
from trashed_site.database import outage

from .types import Application, Receive, Scope, Send
from .web import MAX_SOCKET_MESSAGE

MESSAGE_TOO_BIG = 1009

_routes = [
    *pages.websocket_urlpatterns,
    *circles.websocket_urlpatterns,
    *clubs.websocket_urlpatterns,
    *api.websocket_urlpatterns,
]
_router: Application = URLRouter(_routes)  # type: ignore[arg-type]


async def sockets(scope: Scope, receive: Receive, send: Send) -> None:
    outage.query_timeout.set(outage.FOR_PLAYERS)
    is_known = any(route.pattern.match(scope["path"].removeprefix("/")) for route in _routes)
    if is_known and has_trusted_origin(scope):
        await _router(scope, refusing_large_messages(receive, send), send)
    else:
        await receive()
        await send({"type": "websocket.close"})


def refusing_large_messages(receive: Receive, send: Send) -> Receive:
    """Close a socket that sends too much, under a server that was not told the limit."""

    async def checked() -> Mapping[str, Any]:
        event = await receive()
        if len(event.get("bytes") or (event.get("text") or "").encode()) <= MAX_SOCKET_MESSAGE:
            return event
        await send({"type": "websocket.close", "code": MESSAGE_TOO_BIG})
        return {"type": "websocket.disconnect", "code": MESSAGE_TOO_BIG}

    return checked


def has_trusted_origin(scope: Scope) -> bool:
    """False for a socket that another site's page opened. Channels' own check would ignore the port."""
    headers: dict[str, str] = {
        name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]
    }
    if "origin" not in headers:
        # A program, which has a token instead. A page cannot set this header on a socket.
        return headers.get("authorization", "").lower().startswith("bearer ")
    host, site = headers.get("host", ""), urlsplit(settings.SITE_URL)
    scheme = site.scheme if host == site.netloc else "http"  # Loopback and the home network have no https.
    is_our_host = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return headers["origin"] == settings.SITE_URL or (
        is_our_host and headers["origin"] == f"{scheme}://{host}"
    )
