"""A socket that sends what its visitor may see: on connecting, and again after each change."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, cast

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseError
from django.http import HttpResponse, QueryDict
from django.urls import URLPattern, path

from games import publishing
from games.errors import Refused
from games.sockets import shares

logger = logging.getLogger(__name__)

NOT_ALLOWED = 4403
TOO_MANY = 4429
SERVER_ERROR = 1011
TRY_AGAIN_LATER = 1013


class Snapshot(NamedTuple):
    text: str | list[str]  # One message, or any number.
    revisions: Mapping[str, int]  # Of each game that the text shows.


class LiveConsumer(AsyncWebsocketConsumer):
    follower: publishing.Follower | None = None
    share: shares.Share | None = None
    sender: asyncio.Task[None] | None = None
    seconds_between_looks: float | None = None  # For a socket that also looks without being woken.
    seconds_between_pushes: float = 0  # For one that is costly to draw. A player's tabs share this pace.

    @classmethod
    def route(cls, pattern: str) -> URLPattern:
        # Channels borrows Django's routes, whose types expect a view.
        return path(pattern, cast(Callable[..., HttpResponse], cls.as_asgi()))

    def topic(self) -> str:
        """What to follow. This, `player` and `snapshot` may use the database, and raise Refused."""
        return str(self.scope["url_route"]["kwargs"]["game_id"])

    def player(self) -> str:
        """A name for whoever this socket counts against."""
        raise NotImplementedError

    def snapshot(self) -> Snapshot:
        """Read what to send, checking the visitor's permission every time, as it may have been revoked."""
        raise NotImplementedError

    async def connect(self) -> None:
        page = QueryDict(self.scope["query_string"]).get("page_name", "")
        try:
            self.share = shares.take(await database_sync_to_async(self.player)(), self.scope["path"])
            if not self.share:
                await self.accept()  # A refused handshake could not say why.
                await self.close(TOO_MANY, "You have too many sockets open. Close one first.")
                return
            self.follower = publishing.Follower(await database_sync_to_async(self.topic)(), page)
            first = await self._draw(self.share)
        except Refused:
            await self.close(NOT_ALLOWED)
        except DatabaseError:
            await self.accept()
            await self.close(TRY_AGAIN_LATER)
        else:
            await self.accept()
            await self._show(self.follower, first)
            self.sender = asyncio.create_task(self._send_changes(self.follower, self.share))

    async def __call__(self, *args: Any) -> None:
        try:
            await super().__call__(*args)
        finally:  # `disconnect` is not called after an error, which would use up the share for good.
            if self.sender:
                self.sender.cancel()
            if self.follower:
                self.follower.close()
            if self.share:
                self.share.give_back(self.scope["path"])

    async def _draw(self, share: shares.Share) -> Snapshot:
        async with share.drawing:
            return await database_sync_to_async(self.snapshot)()

    async def _send_changes(self, follower: publishing.Follower, share: shares.Share) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(self.seconds_between_looks):
                    await follower.behind.wait()
            follower.behind.clear()
            try:
                snapshot = await self._draw(share)
            except Refused:
                await self.close(NOT_ALLOWED)
                return
            except DatabaseError:
                continue  # The check of revisions wakes this socket again once the database is back.
            except Exception:
                logger.exception("Could not draw an update for a socket")
                await self.close(SERVER_ERROR)
                return
            if snapshot.revisions != follower.shown:
                await self._show(follower, snapshot)
            await asyncio.sleep(self.seconds_between_pushes * share.sockets[self.scope["path"]])

    async def _show(self, follower: publishing.Follower, snapshot: Snapshot) -> None:
        follower.shown = snapshot.revisions
        for text in [snapshot.text] if isinstance(snapshot.text, str) else snapshot.text:
            await self.send(text)
