"""What uvicorn runs, and how."""

from importlib import import_module
from typing import Any

import django
from django.apps import apps
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from .types import Application

MAX_SOCKET_MESSAGE = 4 * 1024
PING_SECONDS = 50  # Pings are most of what idle sockets cost. Proxies commonly allow a minute's silence.


class SocketProtocol(WebSocketsSansIOProtocol):
    def schedule_ping(self) -> None:
        """On a whole second, so that pings go in bunches: waking for one costs more than sending it."""
        due = int(self.loop.time() + PING_SECONDS - self.last_ping_rtt)
        self.ping_timer = self.loop.call_at(due, self.send_keepalive_ping)


def options(*, seconds_to_finish: int = 1) -> dict[str, Any]:
    return {
        "log_config": None,
        "access_log": False,
        "server_header": False,
        # Our middleware decides which forwarded address to believe.
        "proxy_headers": False,
        "lifespan": "on",
        "ws": SocketProtocol,
        "ws_ping_interval": PING_SECONDS,
        "ws_max_size": MAX_SOCKET_MESSAGE,
        # Compression would cost each idle socket more memory than all the rest of it.
        "ws_per_message_deflate": False,
        "timeout_graceful_shutdown": seconds_to_finish,
    }


def start_web_side() -> Application:
    """Also the first thing that each process of `web --workers` runs, before Django is set up."""
    if not apps.ready:
        django.setup()
    from trashed_site.asgi import application

    from .health import start_pulse

    import_module("trashed_site.urls")
    start_pulse()
    return application
