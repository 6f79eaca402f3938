"""The folder that holds a one-machine site: its database, key and settings, and where it was served."""

import os
import secrets
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from trashed_site import environment
from trashed_site.environment import CannotStart
from trashed_site.renaming import rename

DATABASE = "trashed.sqlite3"
SECRET_KEY = "secret_key"
ADDRESS = "address"
SERVE_LOCK = "serve.lock"
BACKUP_FOLDER = "backup_folder"  # The last that took a backup.
BACKUP_ORIGIN = "backup_origin"  # How the index of that folder marks this site's own backups.
ON_POSTGRESQL = "on_postgresql"  # There while only settings.env says where the database is.
REACHED_AT = "reached_at"  # The last address at which another device has reached the site.
# Each of these is there only until that work is finished.
RESTORING = "restoring"
UPGRADING = "upgrading"
SETTINGS_WERE_LOST = "settings_were_lost"


def location() -> Path:
    return environment.data_dir()


def backups() -> Path:
    return environment.folder("TRASHED_BACKUP_DIR", default=own_backups())


def own_backups() -> Path:
    return location() / "backups"


def new_secret_key() -> str:
    return secrets.token_urlsafe(48)


def read(name: str) -> str:
    """The line that a file holds, or nothing if it is missing or damaged."""
    try:
        line = (location() / name).read_text(encoding="utf-8").strip()
    except (OSError, UnicodeError):
        return ""
    return "" if "\0" in line else line


def write(name: str, text: str) -> None:
    """Replace a file in one step, readable by its owner only."""
    handle, draft = tempfile.mkstemp(dir=location())
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text + "\n")
            file.flush()
            os.fsync(handle)
        give_to_the_owner(Path(draft))
        rename(Path(draft), location() / name)
    finally:
        Path(draft).unlink(missing_ok=True)


def remove(name: str) -> None:
    if os.path.exists(location() / name):  # noqa: PTH110
        with writing() as folder:
            (folder / name).unlink(missing_ok=True)


def note_where_the_database_is() -> None:
    """So that a site that loses settings.env does not fall back on an old SQLite file."""
    if environment.is_fixed("DATABASE_URL") or not environment.is_set("DATABASE_URL"):
        remove(ON_POSTGRESQL)
    else:
        with suppress(OSError):
            write(ON_POSTGRESQL, "DATABASE_URL is in settings.env.")


def remember_address(site_url: str) -> None:
    """Save the site's address for the links that `adduser` prints. A full disk stops nothing."""
    with suppress(OSError):
        write(ADDRESS, site_url)


@contextmanager
def writing() -> Iterator[Path]:
    folder = location()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        yield folder
    except OSError as error:
        raise CannotStart(f"TRASHED_DATA_DIR: cannot write to {folder} ({error.strerror}).") from None


@contextmanager
def claim() -> Iterator[None]:
    """Keep other `serve` processes out. The system lets go of the lock when this process ends."""
    with writing() as folder:
        lock = FileLock(folder / SERVE_LOCK, mode=0o600)
        try:
            lock.acquire(timeout=2)  # `is_claimed` holds it for a moment.
        except Timeout:
            raise CannotStart(
                f"TRASHED_DATA_DIR: another `trashed serve` is using {folder}. Stop it first."
            ) from None
    try:
        yield
    finally:
        lock.release()


def is_claimed() -> bool:
    with writing() as folder, suppress(Timeout), FileLock(folder / SERVE_LOCK, mode=0o600, blocking=False):
        return False
    return True


def prepare() -> None:
    """Make whatever of the folder this site needs and does not have yet."""
    prepare_database()
    if not environment.is_set("SECRET_KEY") and not read(SECRET_KEY):
        with private() as folder, FileLock(folder / "prepare.lock", mode=0o600):
            if not read(SECRET_KEY):
                write(SECRET_KEY, new_secret_key())


def prepare_database() -> None:
    if not environment.is_set("DATABASE_URL") and not os.path.exists(location() / DATABASE):  # noqa: PTH110
        with private() as folder:
            # SQLite gives its journal files the permissions of the database.
            (folder / DATABASE).touch(mode=0o600)
            give_to_the_owner(folder / DATABASE)


def give_to_the_owner(file: Path) -> None:
    """Root may restore a site that runs as another user, who must then be able to read the new file."""
    if sys.platform != "win32" and os.geteuid() == 0:
        folder = file.parent.stat()
        with suppress(OSError):  # Some mounted disks have no owners.
            os.chown(file, folder.st_uid, folder.st_gid, follow_symlinks=False)


@contextmanager
def private() -> Iterator[Path]:
    with writing() as folder:
        if not any(folder.iterdir()):
            folder.chmod(0o700)
        yield folder
