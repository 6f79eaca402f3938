"""How the site, under `serve`, has supervisor.py start it again. Settings are read only at a start."""

import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import NamedTuple

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
SECONDS_TO_STOP = 10


class Note(NamedTuple):
    """What a process of the site leaves with the supervisor, and so for the next one."""

    port: int
    first_admin_key: str
    is_dev: bool
    wants_restart: bool
    is_ending: bool = False  # On Windows, whoever kills a process chooses its exit status, and may choose 0.


class Run:
    """This process's part in a run of `serve`."""

    supervisor: Connection | None = None
    inherited: Note | None = None
    left: Note | None = None
    restarts_at: float | None = None


def request(*, after_seconds: float = 0) -> None:
    Run.restarts_at = Run.restarts_at or time.monotonic() + after_seconds


def is_pending() -> bool:
    return Run.restarts_at is not None


def is_due() -> bool:
    return Run.restarts_at is not None and time.monotonic() >= Run.restarts_at


def leave(note: Note) -> None:
    if Run.supervisor and note != Run.left:
        Run.left = note
        with suppress(OSError):  # The supervisor has gone, and this process is about to.
            Run.supervisor.send(note)


def note_tidy_end() -> None:
    if Run.left:
        leave(Run.left._replace(is_ending=True))


def run_supervised(site: Callable[[str], None], command: str, pipe: Connection, last: Note | None) -> None:
    Run.supervisor, Run.inherited = pipe, last
    interrupt_once()
    with suppress(KeyboardInterrupt):
        threading.Thread(target=_stop_with_the_supervisor, args=[pipe], daemon=True).start()
        site(command)


def _stop_with_the_supervisor(pipe: Connection) -> None:
    with suppress(EOFError, OSError):
        pipe.recv()  # Nothing is ever sent this way.
    signal.raise_signal(signal.SIGTERM)
    time.sleep(SECONDS_TO_STOP)
    os._exit(1)


def interrupt_once() -> None:
    """Raise KeyboardInterrupt at the first Ctrl-C or SIGTERM. More may follow, and must not spoil the end."""

    def interrupt(*details: object) -> None:
        for stop in STOP_SIGNALS:
            signal.signal(stop, lambda *details: None)
        raise KeyboardInterrupt

    for stop in STOP_SIGNALS:
        signal.signal(stop, interrupt)
