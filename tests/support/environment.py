import os
import secrets
import socket
import time
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NO_RESOLVER = "http://127.0.0.1:1/dns-query"  # In place of the public one, which no test may ask.
SITE_VARIABLES = [
    "DATABASE_URL",
    "DEFAULT_FROM_EMAIL",
    "EMAIL_URL",
    "REDIS_URL",
    "SECRET_KEY",
    "SITE_URL",
    *(name for name in os.environ if name.startswith("TRASHED_")),
]


def clean_environment(**settings):
    """This process's environment with no trace of a site, plus `settings`."""
    # Without bytecode, each start would take seconds to compile Django again.
    dropped = ("TRASHED_", "DJANGO_", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
    kept = {k: v for k, v in os.environ.items() if k not in SITE_VARIABLES and not k.startswith(dropped)}
    kept["TRASHED_ADDRESS_CHECK"] = "off"  # Only a test with a proxy of its own turns it on.
    kept["TRASHED_RESOLVER"] = NO_RESOLVER
    return kept | {name: str(value) for name, value in settings.items()}


def free_port():
    """From below the range that outgoing connections use, so that it stays free while its server restarts."""
    while True:
        port = 10_000 + secrets.randbelow(22_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def wait_until(condition, what="the condition", seconds=60):
    """The first true value that `condition` returns."""
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > give_up:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(0.05)
    return value
