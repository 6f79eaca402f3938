"""Django under ASGI, with each request run whole on one of a few long-lived threads.

Django's own handler starts a thread and a database connection for every request, and changes thread
for each middleware. Here the threads keep their connections. On SQLite, which has one writer, games
share a single thread, so moves queue in order instead of sleeping on the write lock. Whatever can be
slow (mail, password hashing, the admin) has other threads.
"""

import io
from concurrent.futures import ThreadPoolExecutor

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core import signals
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.db import connection
from django.http import HttpResponse, HttpResponseBase, JsonResponse

from .types import Receive, Scope, Send

GAME_PATHS = ("/games/", "/api/")
THREADS = 6


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        games = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else THREADS, "games")
        others = ThreadPoolExecutor(THREADS, "pages")
        self.answer_game = sync_to_async(self.answer, thread_sensitive=False, executor=games)
        self.answer_other = sync_to_async(self.answer, thread_sensitive=False, executor=others)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        body = b""
        while len(body) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            if not message.get("more_body"):
                break
        if len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            response: HttpResponseBase = too_large(scope["path"])
        elif scope["path"].startswith(GAME_PATHS):
            response = await self.answer_game(scope, body)
        else:
            response = await self.answer_other(scope, body)
        await self.send_response(response, send)

    def answer(self, scope: Scope, body: bytes) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        try:
            request = ASGIRequest(scope, io.BytesIO(body))
        except UnicodeDecodeError:
            return HttpResponse("That address is not valid text.", "text/plain", status=400)
        response = self.get_response(request)
        try:
            return buffered(response)
        finally:
            response.close()


def buffered(response: HttpResponseBase) -> HttpResponseBase:
    """Streams are read here, off the event loop. All are small: static files and one player's downloads."""
    if isinstance(response, HttpResponse):
        response.headers.setdefault("Content-Length", str(len(response.content)))
        return response
    whole = HttpResponse(response, status=response.status_code)
    whole.headers, whole.cookies = response.headers, response.cookies
    return whole


def too_large(path: str) -> HttpResponse:
    detail = f"A request can hold at most {settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024} KB."
    if path.startswith("/api/"):
        return JsonResponse({"error": "too_large", "detail": detail}, status=413)
    return HttpResponse(detail, "text/plain; charset=utf-8", status=413)
