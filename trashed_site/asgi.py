"""The web side, for `trashed serve`, `trashed web` and `uvicorn trashed_site.asgi:application`."""

import asyncio
from functools import cache

from channels.db import database_sync_to_async
from channels.routing import ProtocolTypeRouter
from django.apps import apps

from trashed_site import startup

# Our own commands set Django up and prepare the site before they import this module.
_is_entry_point = not apps.ready
startup.set_up_django()

from games import publishing  # noqa: E402
from trashed_site.database import outage  # noqa: E402
from trashed_site.environment import CannotStart  # noqa: E402
from trashed_site.server import health, web  # noqa: E402
from trashed_site.server.handler import Handler  # noqa: E402
from trashed_site.server.slow_requests import stopping_the_timer  # noqa: E402
from trashed_site.server.sockets import sockets  # noqa: E402
from trashed_site.server.types import Receive, Scope, Send  # noqa: E402


@cache
def _handler() -> Handler:
    """Made at the start and not on import, as WhiteNoise lists the static files once, when it is made."""
    return Handler()


async def http(scope: Scope, receive: Receive, send: Send) -> None:
    await _handler()(scope, receive, send)


async def lifespan(scope: Scope, receive: Receive, send: Send) -> None:
    """Prepare the site, then write the pulse and keep sockets in step until the server stops."""
    await receive()
    if _is_entry_point:
        try:
            startup.require_services("trashed_site.asgi")
            await database_sync_to_async(web.prepare)()
        except CannotStart as error:
            await send({"type": "lifespan.startup.failed", "message": str(error)})
            return
    _handler()
    outage.query_timeout.set(outage.FOR_PLAYERS)
    tasks = [asyncio.create_task(health.keep_pulsing()), asyncio.create_task(publishing.keep_in_step())]
    await send({"type": "lifespan.startup.complete"})
    await receive()
    for task in tasks:
        task.cancel()
    await send({"type": "lifespan.shutdown.complete"})


application = ProtocolTypeRouter(
    {"http": stopping_the_timer(http), "websocket": stopping_the_timer(sockets), "lifespan": lifespan}
)
