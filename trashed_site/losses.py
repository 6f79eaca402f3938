"""Files that a used data folder has lost. The site never goes on without them in silence."""

import os
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from django.db import connection

from accounts.command_lines import command_line, this_program
from trashed_site import data_folder, environment, settings_file
from trashed_site.backup import places, plain_settings
from trashed_site.backup.files import checked_header
from trashed_site.backup.folder import BackupFolder
from trashed_site.data_folder import (
    ADDRESS,
    DATABASE,
    ON_POSTGRESQL,
    RESTORING,
    SECRET_KEY,
    SETTINGS_WERE_LOST,
)
from trashed_site.database import sqlite_file
from trashed_site.environment import CannotStart
from trashed_site.renaming import rename

DATABASE_FILES = [DATABASE, f"{DATABASE}-wal", f"{DATABASE}-shm"]


def require_files(*, thoroughly: bool) -> None:
    """Raise CannotStart, with the cure, if the database or the key is lost. Lost settings come back."""
    require_finished_restore()
    _require_database_url()
    if loss := database_loss(thoroughly=thoroughly):
        raise CannotStart(about_the_database(loss))
    if loss := _key_loss():
        raise CannotStart(_about_the_key(loss))
    _bring_back_settings_from_sqlite()


def require_finished_restore() -> None:
    if backup := data_folder.read(RESTORING):
        raise CannotStart(
            f"The restore of {backup} was stopped before it had finished. Run it again:\n\n"
            f"    {_command('restore', backup)}\n\nTo do without it, start the site once with --start-afresh."
        )


def cure() -> list[str] | None:
    """The command that `require_files` asks for. It is empty if there is no backup, and None with no loss."""
    if backup := data_folder.read(RESTORING):
        return ["restore", backup]
    if database_loss(thoroughly=True):
        command = ["restore"]
    elif _key_loss():
        command = ["restore", "--key-only"]
    else:
        return None
    newest = places.newest_good()
    return [*command, str(newest)] if newest else []


def bring_back_settings(kept: Mapping[str, str]) -> bool:
    """Write settings.env again if it is lost, from what was kept of it. Says whether that set anything."""
    if not kept or not (plain_settings.file_is_gone() or data_folder.read(SETTINGS_WERE_LOST)):
        return False
    _note_loss_of_settings()
    if names := plain_settings.write_back(kept):
        print(f"{settings_file.NAME} was lost. These settings are back: {', '.join(names)}.", file=sys.stderr)
    return bool(names)


def start_afresh() -> None:
    """Give up on whichever of the two is lost, and keep the other. With no loss, it changes nothing."""
    with data_folder.claim():
        data_folder.remove(RESTORING)
        data_folder.remove(ON_POSTGRESQL)
        if database_loss(thoroughly=True):
            set_aside(DATABASE_FILES)
        if _key_loss():
            set_aside([SECRET_KEY])
        if kept := sorted(data_folder.location().glob("set-aside-*")):
            print(f"What was left of lost files is kept in {', '.join(map(str, kept))}.")
        _bring_back_settings_from_sqlite()


def database_loss(*, thoroughly: bool) -> str:
    """What has become of the SQLite file, as the end of a sentence, or nothing if it is well or new."""
    path = data_folder.location() / DATABASE
    if environment.is_set("DATABASE_URL"):
        return ""
    if absence := sqlite_file.absence(path):
        return absence if _was_used() else ""
    return sqlite_file.damage(path) if thoroughly else ""


def set_aside(names: list[str]) -> list[Path]:
    """Move those of these files that exist into a new folder within the data folder. Returns their paths."""
    with data_folder.writing() as folder:
        found = [folder / name for name in names if (folder / name).exists()]
        if not found:
            return []
        aside = Path(tempfile.mkdtemp(prefix="set-aside-", dir=folder))
        data_folder.give_to_the_owner(aside)
        return [rename(path, aside / path.name) for path in found]


@contextmanager
def making_room_to_restore() -> Iterator[list[Path]]:
    """Set aside what is left of a lost database, and put it back if the block fails."""
    remains = set_aside(DATABASE_FILES) if database_loss(thoroughly=True) else []
    try:
        data_folder.prepare_database()
        yield remains
    except BaseException:
        if remains:
            connection.close()  # It takes the new file's journal away.
            for path in remains:
                rename(path, data_folder.location() / path.name)
            remains[0].parent.rmdir()
        raise


def about_the_database(loss: str) -> str:
    return _advice(
        f"The database {data_folder.location() / DATABASE} {loss}.",
        restore=["restore"],
        restoring="Games go on from there, and later moves are lost",
        afresh="To start an empty site instead",
    )


def _about_the_key(loss: str) -> str:
    return _advice(
        f"The site's key {data_folder.location() / SECRET_KEY} {loss}. "
        "Without it everyone is signed out, and guests lose their games.",
        restore=["restore", "--key-only"],
        restoring="Only the key is taken from it, so no move is lost",
        afresh="To go on with a new key instead",
    )


def _advice(loss: str, *, restore: list[str], restoring: str, afresh: str) -> str:
    if newest := places.newest_good():
        made = checked_header(newest).made_in_words
        cure = f"The newest good backup is {newest}, made on {made}. {restoring}. With the site stopped, run:"
    else:
        folders = " or ".join(map(str, places.folders()))
        cure = f"There is no good backup in {folders}. If you have one elsewhere, stop the site and run:"
    for folder in filter(places.is_away, places.folders()):
        loss += f"\n{places.about_absence(folder)} It may hold a newer one, so plug it in and start again."
    command = _command(*restore, str(newest or "FILE"))
    return f"{loss}\n{cure}\n\n    {command}\n\n{afresh}, start it once with --start-afresh."


def _command(*arguments: str) -> str:
    """As the operator can paste it, whichever way they started the site."""
    return command_line(*this_program(), *arguments, data_folder=data_folder.location())


def _require_database_url() -> None:
    if (
        data_folder.read(ON_POSTGRESQL)
        and plain_settings.file_is_gone()
        and not environment.is_set("DATABASE_URL")
    ):
        _note_loss_of_settings()
        raise CannotStart(
            f"{data_folder.location() / settings_file.NAME} is lost, and with it the way to the site's "
            "PostgreSQL. Set DATABASE_URL and start again: the other settings then come "
            "back.\nTo go on with SQLite instead, start it once with --start-afresh."
        )


def _note_loss_of_settings() -> None:
    """Or the next start would find a new file, and take what it lacks as removed on purpose."""
    with data_folder.writing():
        data_folder.write(SETTINGS_WERE_LOST, "The site has not started since.")


def _bring_back_settings_from_sqlite() -> None:
    """Before Django reads its settings, so that this very start has them."""
    if not environment.is_set("DATABASE_URL") and plain_settings.file_is_gone():
        bring_back_settings(sqlite_file.settings_from_file(data_folder.location() / DATABASE))


def _key_loss() -> str:
    if environment.is_set("SECRET_KEY") or data_folder.read(SECRET_KEY):
        return ""
    folder = data_folder.location()
    if os.path.exists(folder / SECRET_KEY):  # noqa: PTH110
        return "is empty or cannot be read"
    has_players = not environment.is_set("DATABASE_URL") and sqlite_file.has_players(folder / DATABASE)
    return "is missing" if has_players or _was_used() else ""


def _was_used() -> bool:
    return bool(data_folder.read(ADDRESS)) or any(
        BackupFolder(path).newest_first() for path in places.folders()
    )
