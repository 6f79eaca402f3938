"""Django under ASGI, with each request run whole on one of a few long-lived threads.

Django's own handler starts a thread and a database connection for every request, and changes thread
for each middleware; on SQLite, busy tables then fail with "database is locked". Here the threads keep
their connections, and are in three groups so that nothing slow holds up a move.
"""

import asyncio
import io
import time
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.db import connection
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils import translation

from games.clubs.views.list_paths import takes_a_list
from trashed_site import release
from trashed_site.database import outage

from . import refusals, slow_requests
from .types import Receive, Scope, Send

GAME_PATHS = ("/games/", "/api/")
SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
THREADS = 6
LARGEST_READ_WHOLE = 1024 * 1024


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware()
        release.name()  # Now, as an upgrade may replace the files under a running site.
        # SQLite has one writer. On a single thread, moves queue in order instead of sleeping on its lock.
        self.game_writes = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else THREADS, "game writes")
        self.game_reads = ThreadPoolExecutor(THREADS // 2, "game reads")
        # These may wait for a mail server, hash a password, or work for the admin.
        self.other_pages = ThreadPoolExecutor(THREADS, "other pages")

    def threads_for(self, scope: Scope) -> ThreadPoolExecutor:
        if not scope["path"].startswith(GAME_PATHS):
            return self.other_pages
        return self.game_reads if scope["method"] in SAFE_METHODS else self.game_writes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:  # type: ignore[override]
        if scope["path"] == release.PATH:
            await self.send_response(release.answer(), send)
            return
        try:
            body = await whole_body(receive, largest_body(scope["path"]))
        except RequestAborted:
            return
        except TimeoutError:
            await self.send_response(refusals.too_slow(), send)
            return
        threads = self.threads_for(scope)
        in_thread = sync_to_async(thread_sensitive=False, executor=threads)
        answer = await in_thread(self.answer)(scope, body, time.monotonic())
        if not isinstance(answer, StreamingHttpResponse):
            await self.send_response(answer, send)
            return
        answer.streaming_content = parts_on_demand(iter(answer), threads, receive)
        try:
            await self.send_response(answer, send)
        finally:
            await in_thread(answer.close)()

    def answer(self, scope: Scope, body: bytes, arrived_at: float) -> HttpResponseBase:
        try:
            request = ASGIRequest(scope, io.BytesIO(body))
        except UnicodeDecodeError:
            return refusals.refusal(scope["path"], 400, "malformed", "The address is not valid UTF-8.")
        is_too_large = len(body) > largest_body(scope["path"])
        # It queued behind requests that waited for the database in vain, and has waited long enough.
        is_too_late = refusals.LastOutage.seen_at > arrived_at + 0.5
        if is_too_large or is_too_late:
            with translation.override(translation.get_language_from_request(request)):
                return (refusals.too_large if is_too_large else refusals.unavailable)(request.path)

        outage.query_timeout.set(
            outage.FOR_LONG_WORK if request.path.startswith("/admin/") else outage.FOR_PLAYERS
        )
        signals.request_started.send(sender=type(self), scope=scope)
        response = self.get_response(request)
        if response.streaming and not is_small(response):
            return response
        try:
            return buffered(response)
        finally:
            response.close()


def largest_body(path: str) -> int:
    """Where a file may come, Django holds the rest of the form to the usual limit."""
    return settings.DATA_UPLOAD_MAX_MEMORY_SIZE + (settings.LARGEST_LIST_FILE if takes_a_list(path) else 0)


async def whole_body(receive: Receive, largest: int) -> bytes:
    """Read a request's body, or enough to show that it is too large. Raises TimeoutError if it stalls."""
    body = bytearray()
    async with asyncio.timeout(slow_requests.SECONDS_TO_SEND):
        while len(body) <= largest:
            message = await receive()
            if message["type"] == "http.disconnect":
                raise RequestAborted
            body += message.get("body", b"")
            if not message.get("more_body"):
                break
    return bytes(body)


def is_small(response: HttpResponseBase) -> bool:
    return response.has_header("Content-Length") and int(response["Content-Length"]) <= LARGEST_READ_WHOLE


def buffered(response: HttpResponseBase) -> HttpResponse:
    """Read a static file whole, which saves going back to a thread for each block of it."""
    if isinstance(response, HttpResponse):
        return response
    whole = HttpResponse(response, status=response.status_code)
    whole.headers, whole.cookies = response.headers, response.cookies
    return whole


async def parts_on_demand(
    parts: Iterator[bytes], threads: ThreadPoolExecutor, receive: Receive
) -> AsyncIterator[bytes]:
    """Make each part of a download once the last has gone, until the end or until the client leaves.

    A slow client holds no thread. Each part may be made on another, so no cursor can stay open between them.
    """
    next_part = sync_to_async(lambda: next(parts, None), thread_sensitive=False, executor=threads)
    disconnect = asyncio.ensure_future(receive())
    try:
        while not disconnect.done() and (part := await next_part()) is not None:
            yield part
    finally:
        disconnect.cancel()
