"""`serve --dev`: restarts and debug pages. Those show hidden cards, so only this computer is served."""

import os
import sys
from importlib.util import find_spec
from threading import Thread

from django.conf import settings
from platformdirs import user_cache_path

from trashed_site.environment import CannotStart, bracketed, host_of

from . import restart, source

# Through these, a shell that is set up for a real site would lend it to unfinished code.
OF_A_REAL_SITE = ("DATABASE_URL", "REDIS_URL", "SECRET_KEY", "TRASHED_BACKUP_DIR", "TRASHED_TELEGRAM_TOKEN")


def use_scratch_folder() -> None:
    os.environ["TRASHED_DATA_DIR"] = str(user_cache_path("trashed-dev", appauthor=False))
    for name in OF_A_REAL_SITE:
        os.environ.pop(name, None)


def begin() -> None:
    """Before Django is loaded, so that a change of the source meanwhile is not missed."""
    if not find_spec("watchfiles"):
        raise CannotStart("--dev needs the package watchfiles: pip install watchfiles")
    Thread(target=_restart_at_a_change, daemon=True).start()
    sys.stdin = os.fdopen(0, closefd=False)  # For breakpoint(): multiprocessing has closed it.


def _restart_at_a_change() -> None:
    source.wait_for_a_change()
    restart.request()


def require_loopback(host: str) -> None:
    if bracketed(host) not in settings.LOOPBACK:
        raise CannotStart("--dev shows hidden cards, so --host must be 127.0.0.1, ::1 or localhost.")
    if host_of(settings.SITE_URL) not in settings.LOOPBACK:
        raise CannotStart("--dev shows hidden cards, so SITE_URL must be unset or a loopback address.")
