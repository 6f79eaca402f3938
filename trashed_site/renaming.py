import sys
import time
from contextlib import suppress
from pathlib import Path

SECONDS_TO_WAIT = 5 if sys.platform == "win32" else 0


def rename(source: Path, target: Path) -> Path:
    """Like `Path.replace`, which Windows refuses while a thread or a virus scanner is reading either file."""
    give_up = time.monotonic() + SECONDS_TO_WAIT
    while time.monotonic() < give_up:
        with suppress(PermissionError):
            return source.replace(target)
        time.sleep(0.05)
    return source.replace(target)
