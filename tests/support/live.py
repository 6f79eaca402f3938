import socket
import threading
from unittest import mock

import uvicorn

from tests.support.environment import wait_until
from trashed_site.server import health
from trashed_site.server.web import options


class LiveSite:
    """The web side in a thread of the test process, on the test database. No pulse, worker or beat runs."""

    def __init__(self):
        from trashed_site import asgi

        asgi._handler.cache_clear()  # The middleware may hold an earlier test's settings.
        self.port = 0
        self.start()
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self, **changes):
        from trashed_site.asgi import application

        listener = socket.create_server(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        self.server = uvicorn.Server(uvicorn.Config(application, **options() | changes))
        self.thread = threading.Thread(target=self.server.run, args=[[listener]], daemon=True)
        with mock.patch.object(health, "keep_pulsing"):
            self.thread.start()
            wait_until(lambda: self.server.started, "the server to start")

    def stop(self):
        self.server.should_exit = True
        self.thread.join()
