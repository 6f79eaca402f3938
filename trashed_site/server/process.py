"""Starting and ending a long-running process."""

import gc
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import Error, connection

from .restart import interrupt_once, note_tidy_end


@contextmanager
def until_stopped() -> Iterator[None]:
    """Run until Ctrl-C or SIGTERM, then end the process without waiting for its threads.

    One may be stuck on a mail server. Every write is a transaction, so it is safe to end at any moment.
    """
    interrupt_once()
    with suppress(KeyboardInterrupt):
        yield
    note_tidy_end()
    with suppress(Error, KeyboardInterrupt):
        if connection.vendor == "sqlite":
            # Leaves everything in the one file, for whoever copies it.
            connection.cursor().execute("PRAGMA wal_checkpoint(PASSIVE)")
    os._exit(0)


def wait_for_ever() -> None:
    while True:
        time.sleep(3600)


def allow_many_sockets() -> None:
    """Raise the limit on open files. Shells often allow only 256 or 1,024, and every open page takes one."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 10_240)), hard))


def collect_garbage_less() -> None:
    """What is loaded by now stays for good, and one page makes thousands of objects that go by themselves."""
    gc.freeze()
    gc.set_threshold(5000)
