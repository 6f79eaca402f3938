"""The things that go wrong. Each is a context manager that mends it again."""

import subprocess
from collections.abc import Callable
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from typing import NamedTuple

import psutil
import redis

from tests.support.losses import DATABASE_LOSSES, delete_key, refusal_of, restore_command
from tests.support.services import each

DAYS, YEAR = timedelta(days=3), timedelta(days=365)


class Fault(NamedTuple):
    name: str
    happen: Callable
    stops_database: bool = False
    is_long: bool = False  # Outlasts a whole turn, which clocks must get back.
    jump: timedelta = timedelta()  # Of the site's clock, which then stays wrong.
    renews_turns: bool = False  # To the site it is over a day off, so each waiting turn is announced anew.


@contextmanager
def killed(*processes):
    for process in processes:
        process.kill()
    yield
    for process in processes:
        process.start()


@contextmanager
def crashed(serve):
    """Nobody mends this one: `serve` does."""
    starts = serve.output.count("Trashed is running")
    serve.crash()
    yield
    serve.wait_for_start(starts + 1)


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


@contextmanager
def clock_set(clock, jump, *, stopped=()):
    with killed(*stopped):
        clock.jump(jump)
    yield


@contextmanager
def file_lost(serve, lose):
    """The start is refused, and its advice followed. Only a lost key leaves moves since the backup."""
    backup = serve.data_dir / "backups" / "mine.backup"
    backup.parent.mkdir(exist_ok=True)
    if lose is delete_key:
        serve.run("backup", backup)
    with killed(serve):
        if lose is not delete_key:
            serve.run("backup", backup)
        lose(serve.data_dir)
        yield
        subprocess.run(
            restore_command(refusal_of(serve)),
            shell=True,
            check=True,
            env=serve.environment,
            capture_output=True,
        )


def clock_fault(name, clock, jump, *, stopped=()):
    is_time_off = bool(stopped) and jump > timedelta(days=1)
    return Fault(name, partial(clock_set, clock, jump, stopped=stopped), jump=jump, renews_turns=is_time_off)


def cluster_clock_faults(clock):
    return [
        clock_fault("set the clock a year on", clock, YEAR),
        clock_fault("set the clock a year back", clock, -YEAR),
    ]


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
        Fault("kill nginx for long", partial(killed, cluster.nginx), is_long=True),
        Fault("freeze every worker", partial(frozen, *cluster.workers), is_long=True),
        Fault("kill redis for long", partial(killed, cluster.redis), is_long=True),
        Fault("freeze postgres for long", partial(frozen, postgres), stops_database=True, is_long=True),
    ]


def serve_faults(serve):
    return [
        Fault("kill serve", partial(killed, serve)),
        Fault("crash serve", partial(crashed, serve)),
        Fault("freeze serve", partial(frozen, serve)),
        Fault("fill the disk", partial(disk_full, serve), stops_database=True),
        Fault("kill serve for long", partial(killed, serve), is_long=True),
        Fault("freeze serve for long", partial(frozen, serve), is_long=True),
        Fault("fill the disk for long", partial(disk_full, serve), stops_database=True, is_long=True),
        Fault("kill the tunnel for long", partial(killed, serve.tunnel), is_long=True),
        Fault("freeze the tunnel for long", partial(frozen, serve.tunnel), is_long=True),
        clock_fault("set the clock a year on", serve.clock, YEAR),
        clock_fault("set the clock three days back", serve.clock, -DAYS),
        clock_fault("start with the clock three days on", serve.clock, DAYS, stopped=[serve]),
        clock_fault("start with the clock a year back", serve.clock, -YEAR, stopped=[serve]),
        *(
            Fault(f"lose a file: {lose.__name__.replace('_', ' ')}", partial(file_lost, serve, lose))
            for lose in [*DATABASE_LOSSES, delete_key]
        ),
    ]
