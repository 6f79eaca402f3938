"""The first process of `serve`. It runs the site in a second one, again after a crash or on request.

It loads no Django, to stay small. restart.py is the second process's side of the pipe between them.
"""

import logging
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import wait

from . import restart, source
from .restart import Note

logger = logging.getLogger(__name__)

LONGEST_PAUSE_SECONDS = 60


def keep_running(site: Callable[[str], None], command: str) -> None:
    """Call `site(command)` in one process after another, until it is stopped or one cannot start."""
    restart.interrupt_once()
    os.environ["PYTHONSAFEPATH"] = "1"  # Or the new processes would import from the current folder.
    with suppress(KeyboardInterrupt):
        _keep_running(site, command)


def _keep_running(site: Callable[[str], None], command: str) -> None:
    last, pause = None, 0
    while True:
        began = time.monotonic()
        status, note = _run_once(site, command, last)
        last = note or last
        if status == 0 and (not note or note.is_ending):
            if not (note and note.wants_restart):
                return
        elif note:
            # A site that keeps crashing is left down for longer, so that its clocks get the time back.
            is_in_a_row = time.monotonic() - began < LONGEST_PAUSE_SECONDS
            pause = min(2 * pause or 1, LONGEST_PAUSE_SECONDS) if is_in_a_row else 1
            logger.error("The site crashed (%s). It starts again in %d s.", _in_words(status), pause)
            time.sleep(pause)
        elif last and last.is_dev:
            source.wait_for_a_change()
        else:
            # Python's own failures have been printed, and end with 1 or 2.
            sys.exit(status if status in (1, 2) else f"The site could not start ({_in_words(status)}).")


def _run_once(site: Callable[[str], None], command: str, last: Note | None) -> tuple[int, Note | None]:
    """The process's exit status, and its last note. It has sent none if it never answered."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    child = context.Process(target=restart.run_supervised, args=(site, command, theirs, last))
    note = None
    try:
        with theirs:
            child.start()
        with suppress(EOFError, OSError):
            while ours in wait([ours, child.sentinel]):
                note = ours.recv()
        child.join()
    finally:
        ours.close()  # This stops the site, on any system, and also happens if this process is killed.
        if child.is_alive():
            child.join(restart.SECONDS_TO_STOP)
            child.kill()
    return child.exitcode or 0, note


def _in_words(status: int) -> str:
    return str(signal.strsignal(-status)) if status < 0 else f"exit status {status}"
