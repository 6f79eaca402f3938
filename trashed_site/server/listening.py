"""Running uvicorn on a port, for as long as it is wanted."""

import logging
import socket
from collections.abc import Callable

import uvicorn

from . import network

logger = logging.getLogger(__name__)


class Server(uvicorn.Server):
    """Ends when `is_over` says so, or when its listener has been closed under it."""

    def __init__(self, config: uvicorn.Config, listener: socket.socket, is_over: Callable[[], bool]) -> None:
        super().__init__(config)
        self.listener, self.is_over, self.is_deaf = listener, is_over, False

    async def on_tick(self, counter: int) -> bool:
        self.is_deaf = self.listener.fileno() == -1
        return await super().on_tick(counter) or self.is_over() or self.is_deaf


def answer(
    config: uvicorn.Config, listener: socket.socket, host: str, *, until: Callable[[], bool] = lambda: False
) -> None:
    """Answer requests. `until` is asked ten times a second, from when the first can be answered.

    On Windows, asyncio closes the listener for good when a client resets during accept (CPython issue 93821).
    The server is then ended, and the pulse with it, so that no time counts until a new one listens.
    """
    port = listener.getsockname()[1]
    while True:
        server = Server(config, listener, until)
        server.run([listener])
        if not server.is_deaf:
            return
        logger.warning("The system closed port %d. Listening again.", port)
        listener = network.listen(host, port)
