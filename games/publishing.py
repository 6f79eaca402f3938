"""Telling open pages that a game has changed.

A message names only what changed. Each socket then reads the table afresh, with its own permission, so
a message can be lost, late or doubled without harm. Every web process also checks the revisions that its
sockets have shown, which mends whatever Redis dropped and covers changes made by other commands.
"""

import asyncio
import logging
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from itertools import islice
from uuid import uuid4

import redis
import redis.asyncio
from channels.db import database_sync_to_async
from django.conf import settings
from django.db import Error as DatabaseError
from redis.backoff import NoBackoff
from redis.retry import Retry

from games.models import Game

logger = logging.getLogger(__name__)

CHECK_EVERY_SECONDS = 3
CATCH_UP_GAP_SECONDS = 0.005  # After an outage every page is behind, and moves must get in between them.
REDIS_TIMEOUT_SECONDS = 0.5
REDIS_CHANNEL = "trashed.changes"
THIS_PROCESS = uuid4().hex

_followers: dict[str, set["Follower"]] = {}
_held_back: ContextVar[set["Follower"]] = ContextVar("held_back")
_redis_failed_at = float("-inf")


def user_topic(user_id: int) -> str:
    """The topic of every game in which a user sits or hosts. A game's own topic is its id."""
    return f"user.{user_id}"


class Follower:
    """One open socket, with what it follows and what it has shown."""

    def __init__(self, topic: str, page: str = "") -> None:
        self.topic = topic
        self.page = page  # A random name that the page also sends with its requests.
        self.version: int | None = None  # Of a table's page: the moves that it has been given.
        self.shown: Mapping[str, int] = {}  # The revision of each game, as last sent.
        self.behind = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        _followers.setdefault(topic, set()).add(self)

    def wake(self) -> None:
        with suppress(RuntimeError):  # The server's loop has closed.
            self._loop.call_soon_threadsafe(self.behind.set)

    def close(self) -> None:
        _followers[self.topic].discard(self)
        if not _followers[self.topic]:
            del _followers[self.topic]


@contextmanager
def answering(topic: str, page: str) -> Iterator[tuple[Follower, ...]]:
    """Hold a page's socket back during the block, as the page gets its own change in the answer.

    The caller notes on the followers what it has sent. If it fails to, the check of revisions wakes them.
    Other pages are woken after the block, or the server's loop would fight it for the interpreter.
    """
    own = tuple(follower for follower in tuple(_followers.get(topic, ())) if page and follower.page == page)
    before = _held_back.set(set())
    try:
        yield own
    finally:
        others = _held_back.get().difference(own)
        _held_back.reset(before)
        for follower in others:
            follower.wake()


def publish(game_id: str, user_ids: Iterable[int]) -> None:
    """Wake the sockets of a game and its users, in every process. Call it after the commit."""
    global _redis_failed_at
    topics = [game_id, *map(user_topic, user_ids)]
    _wake(topics)
    # After a failure Redis is left alone for a while, so that moves don't each wait for it.
    if settings.REDIS_URL and time.monotonic() > _redis_failed_at + CHECK_EVERY_SECONDS:
        try:
            _redis(settings.REDIS_URL).publish(REDIS_CHANNEL, " ".join([THIS_PROCESS, *topics]))
        except redis.RedisError as error:
            _redis_failed_at = time.monotonic()
            logger.warning("Could not publish through Redis: %s", type(error).__name__)


async def keep_in_step() -> None:
    """Wake this process's sockets for changes made elsewhere, for as long as it runs."""
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(_check_revisions())
        if settings.REDIS_URL:
            tasks.create_task(_listen(settings.REDIS_URL))


def _wake(topics: Iterable[str]) -> None:
    followers = [follower for topic in topics for follower in tuple(_followers.get(topic, ()))]
    if (held_back := _held_back.get(None)) is not None:
        held_back.update(followers)
    else:
        for follower in followers:
            follower.wake()


@cache
def _redis(url: str) -> redis.Redis:
    timeout = REDIS_TIMEOUT_SECONDS
    return redis.Redis.from_url(
        url, socket_timeout=timeout, socket_connect_timeout=timeout, retry=Retry(NoBackoff(), 1)
    )


async def _listen(url: str) -> None:
    while True:
        with suppress(redis.RedisError, OSError):
            client = redis.asyncio.Redis.from_url(url, decode_responses=True, socket_keepalive=True)
            async with client, client.pubsub(ignore_subscribe_messages=True) as changes:
                await changes.subscribe(REDIS_CHANNEL)
                while True:
                    if message := await changes.get_message(timeout=CHECK_EVERY_SECONDS):
                        sender, *topics = message["data"].split()
                        if sender != THIS_PROCESS:
                            _wake(topics)
        await asyncio.sleep(1)


async def _check_revisions() -> None:
    while True:
        await asyncio.sleep(CHECK_EVERY_SECONDS)
        followers = [follower for group in _followers.values() for follower in group]
        if shown := {game for follower in followers for game in follower.shown.items()}:
            with suppress(DatabaseError):
                stale = await database_sync_to_async(_stale)(shown)
                for follower in followers if stale else ():
                    if not stale.isdisjoint(follower.shown.items()):
                        follower.wake()
                        await asyncio.sleep(CATCH_UP_GAP_SECONDS)


def _stale(shown: set[tuple[str, int]]) -> set[tuple[str, int]]:
    """Those pairs of a game and a revision that the database has left behind."""
    stored: dict[str, int] = {}
    remaining = iter(dict(shown))
    while batch := list(islice(remaining, 900)):
        stored.update(Game.objects.filter(pk__in=batch).values_list("id", "revision"))
    return {(game_id, revision) for game_id, revision in shown if stored.get(game_id, 0) > revision}
