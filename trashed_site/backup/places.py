"""Where automatic backups are: in the chosen folder, and in the data folder while that one fails."""

from contextlib import suppress
from pathlib import Path

from trashed_site import data_folder
from trashed_site.data_folder import BACKUP_FOLDER, BACKUP_ORIGIN

from .files import checked_header
from .folder import BackupFolder


def note_as_used(folder: Path) -> None:
    """From now on this folder is never made, as it would land on the inner disk while its own is away."""
    if data_folder.read(BACKUP_FOLDER) != str(folder):
        with suppress(OSError):  # A full disk must not fail a backup that went to another.
            data_folder.write(BACKUP_FOLDER, str(folder))


def is_away(folder: Path) -> bool:
    """An unplugged disk may leave an empty folder behind, so it is known by the backups that are missing."""
    was_used = folder != data_folder.own_backups() and data_folder.read(BACKUP_FOLDER) == str(folder)
    return was_used and not BackupFolder(folder).newest_first()


def about_absence(folder: Path) -> str:
    return f"The backups in {folder} are gone. Is its disk unplugged?"


def folders() -> list[Path]:
    """The one last used is among them, as its setting may have been lost along with the database."""
    last_used = Path(data_folder.read(BACKUP_FOLDER) or data_folder.backups())
    return list(dict.fromkeys([data_folder.backups(), last_used, data_folder.own_backups()]))


def note_own_origin(origin: str) -> None:
    if data_folder.read(BACKUP_ORIGIN) != origin:
        with suppress(OSError):
            data_folder.remove(BACKUP_ORIGIN)  # On a full disk, no note is better than a wrong one.
            data_folder.write(BACKUP_ORIGIN, origin)


def newest_good() -> Path | None:
    """This site's own come first: a trial of an old backup may have written newer files of older games."""
    for origin in dict.fromkeys([data_folder.read(BACKUP_ORIGIN), ""]):
        if found := [path for folder in folders() if (path := BackupFolder(folder).newest_good(origin))]:
            return max(found, key=lambda path: checked_header(path).made_at)
    return None
