"""The things that go wrong. Each is a context manager that mends it again."""

from collections.abc import Callable
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import psutil
import redis

from tests.support.services import each


class Fault(NamedTuple):
    name: str
    happen: Callable
    stops_database: bool = False
    is_long: bool = False  # Outlasts a whole turn, which clocks must get back.


@contextmanager
def killed(*processes):
    for process in processes:
        process.kill()
    yield
    for process in processes:
        process.start()


@contextmanager
def frozen(*processes):
    for process in processes:
        process.freeze()
    yield
    for process in processes:
        process.thaw()


@contextmanager
def disk_full(process):
    """A limit of 0 on the size of this process's files: every write fails, and no real disk is filled."""
    unlimited = psutil.RLIM_INFINITY
    each(process.family(), lambda member: member.rlimit(psutil.RLIMIT_FSIZE, (0, unlimited)))
    yield
    each(process.family(), lambda member: member.rlimit(psutil.RLIMIT_FSIZE, (unlimited, unlimited)))


@contextmanager
def emptied(server):
    with redis.Redis.from_url(server.url) as client:
        client.flushall()
    yield


def cluster_faults(cluster):
    postgres = cluster.postgres
    faults = [
        Fault(f"{verb} {process.log.stem}", partial(harm, process), stops_database=process is postgres)
        for process in [*cluster.parts, cluster.nginx, cluster.redis, postgres]
        for verb, harm in [("kill", killed), ("freeze", frozen)]
    ]
    return [
        *faults,
        Fault("empty redis", partial(emptied, cluster.redis)),
        Fault("kill every web", partial(killed, *cluster.webs), is_long=True),
        Fault("freeze every worker", partial(frozen, *cluster.workers), is_long=True),
        Fault("kill redis for long", partial(killed, cluster.redis), is_long=True),
        Fault("freeze postgres for long", partial(frozen, postgres), stops_database=True, is_long=True),
    ]


def serve_faults(serve):
    return [
        Fault("kill serve", partial(killed, serve)),
        Fault("freeze serve", partial(frozen, serve)),
        Fault("fill the disk", partial(disk_full, serve), stops_database=True),
        Fault("kill serve for long", partial(killed, serve), is_long=True),
        Fault("freeze serve for long", partial(frozen, serve), is_long=True),
        Fault("fill the disk for long", partial(disk_full, serve), stops_database=True, is_long=True),
    ]
