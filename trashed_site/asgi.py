"""The web side. `trashed serve` and `trashed web` load it once Django is set up."""

import asyncio

from channels.routing import ProtocolTypeRouter, URLRouter

from games import api, consumers, live
from trashed_site.database import outage
from trashed_site.web.handler import Handler
from trashed_site.web.origin import has_trusted_origin
from trashed_site.web.types import Application, Receive, Scope, Send

_routes = [*consumers.websocket_urlpatterns, *api.websocket_urlpatterns]
_router: Application = URLRouter(_routes)  # type: ignore[arg-type]


async def sockets(scope: Scope, receive: Receive, send: Send) -> None:
    outage.patience.set(outage.FOR_PLAYERS)
    is_known = any(route.pattern.match(scope["path"].removeprefix("/")) for route in _routes)
    if is_known and has_trusted_origin(scope):
        await _router(scope, receive, send)
    else:
        await receive()
        await send({"type": "websocket.close"})


async def lifespan(scope: Scope, receive: Receive, send: Send) -> None:
    outage.patience.set(outage.FOR_PLAYERS)
    await receive()
    keeping_in_step = asyncio.create_task(live.keep_in_step())
    await send({"type": "lifespan.startup.complete"})
    await receive()
    keeping_in_step.cancel()
    await send({"type": "lifespan.shutdown.complete"})


application = ProtocolTypeRouter({"http": Handler(), "websocket": sockets, "lifespan": lifespan})
