"""The web side. `trashed serve` and `trashed web` load it once Django is set up."""

import asyncio

from channels.auth import AuthMiddlewareStack
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import WebsocketDenier
from django.urls import re_path

from games import api, consumers, live
from trashed_site.database import outage
from trashed_site.web.handler import Handler
from trashed_site.web.origin import same_origin_only
from trashed_site.web.types import Receive, Scope, Send

_unknown = re_path("", WebsocketDenier.as_asgi())
_page_sockets = same_origin_only(
    AuthMiddlewareStack(URLRouter([*consumers.websocket_urlpatterns, _unknown])), origin_required=True
)
# Programs send a token and no Origin. They get no session, so a browser's cookies are no use here.
_api_sockets = same_origin_only(URLRouter([*api.websocket_urlpatterns, _unknown]), origin_required=False)


async def sockets(scope: Scope, receive: Receive, send: Send) -> None:
    outage.patience.set(outage.FOR_PLAYERS)
    await (_api_sockets if scope["path"].startswith("/api/") else _page_sockets)(scope, receive, send)


async def lifespan(scope: Scope, receive: Receive, send: Send) -> None:
    outage.patience.set(outage.FOR_PLAYERS)
    await receive()
    keeping_in_step = asyncio.create_task(live.keep_in_step())
    await send({"type": "lifespan.startup.complete"})
    await receive()
    keeping_in_step.cancel()
    await send({"type": "lifespan.shutdown.complete"})


application = ProtocolTypeRouter({"http": Handler(), "websocket": sockets, "lifespan": lifespan})
