"""The folder that holds a one-machine site: its database, its key and the address it was last served at."""

import os
import secrets
import tempfile
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

from trashed_site import environment
from trashed_site.environment import CannotStart

DATABASE = "trashed.sqlite3"
SECRET_KEY = "secret_key"
ADDRESS = "address"


def location() -> Path:
    return environment.folder("TRASHED_DATA_DIR", default=user_data_path("trashed", appauthor=False))


def new_secret_key() -> str:
    return secrets.token_urlsafe(48)


def read(name: str) -> str:
    try:
        return (location() / name).read_text(encoding="utf-8").strip()
    except OSError:
        return ""


def write(name: str, text: str) -> None:
    """Replace a file in one step, readable by its owner only."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=location(), delete=False) as draft:
        draft.write(text + "\n")
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(location() / name)


def prepare() -> None:
    """Make whatever of the folder this site needs and does not have yet."""
    needs_key, needs_database = not environment.is_set("SECRET_KEY"), not environment.is_set("DATABASE_URL")
    if not needs_key and not needs_database:
        return
    folder = location()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / "prepare.lock", mode=0o600):
            if needs_key and not read(SECRET_KEY):
                if (folder / SECRET_KEY).exists():
                    raise CannotStart(f"The key in {folder / SECRET_KEY} is empty or cannot be read.")
                write(SECRET_KEY, new_secret_key())
            if needs_database and not (folder / DATABASE).exists():
                # SQLite gives its journal files the permissions of the database.
                (folder / DATABASE).touch(mode=0o600)
    except OSError as error:
        raise CannotStart(f"TRASHED_DATA_DIR: cannot write to {folder} ({error.strerror}).") from None
