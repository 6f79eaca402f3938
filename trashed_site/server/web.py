"""What uvicorn runs, and how."""

from importlib import import_module
from typing import Any

from django.conf import settings

from trashed_site import startup
from trashed_site.database.schema import require_current_schema

from . import process, static
from .slow_requests import TimedProtocol
from .types import Application

MAX_SOCKET_MESSAGE = 4 * 1024
PING_SECONDS = 50  # Proxies commonly close a socket after a minute's silence.


def options(*, seconds_to_finish: int = 1) -> dict[str, Any]:
    return {
        "log_config": None,
        "access_log": False,
        "server_header": False,
        # Our middleware decides which forwarded address to believe.
        "proxy_headers": False,
        "lifespan": "on",
        "http": TimedProtocol,
        "ws": "websockets-sansio",
        "ws_ping_interval": PING_SECONDS,
        "ws_max_size": MAX_SOCKET_MESSAGE,
        # Compression would cost each idle socket more memory than all the rest of it.
        "ws_per_message_deflate": False,
        "timeout_graceful_shutdown": seconds_to_finish,
    }


def prepare() -> None:
    """Make ready to serve, or raise CannotStart."""
    from trashed_site.backup import kept_settings  # This module is imported before Django is set up.

    require_current_schema()
    kept_settings.check_at_start()
    static.collect()
    process.allow_many_sockets()
    import_module(settings.ROOT_URLCONF)  # So that the first visitor does not wait for it.
    process.collect_garbage_less()


def load_application() -> Application:
    """Load the ASGI application of a site that is prepared already, as in each process of `web --workers`."""
    startup.set_up_django()
    from trashed_site.asgi import application

    return application
