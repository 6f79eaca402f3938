"""The backups that `serve` makes by itself. None of them ever replaces another."""

import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import Service, User
from trashed_site import data_folder
from trashed_site.data_folder import UPGRADING
from trashed_site.database.schema import database_id

from . import places
from .files import DRAFT_SUFFIX
from .folder import BackupFolder
from .format import BackupError
from .outcome import noting_outcome
from .write import write_backup

# A kind's stamp, and how many stamps are kept. So one more backup on the same day pushes out no other.
KINDS = {"daily": ("%Y-%m-%d", 7), "before-upgrade": ("%Y-%m-%d-%H%M%S", 3)}
DRAFT_IS_DEAD_AFTER_SECONDS = 3600


def copy_before_migrating() -> Path:
    """Back the database up, and give the copy from before this upgrade was first tried.

    Raises BackupError if no copy can be made, and then nothing should be migrated.
    """
    origin, progress = _origin(), str(len(MigrationRecorder(connection).applied_migrations()))
    first = None
    match data_folder.read(UPGRADING).split(" ", 2):
        # A try that failed halfway left a database that the old release cannot open.
        case [its_origin, its_progress, path] if its_origin == origin and its_progress != progress:
            first = Path(path)
    try:
        copy = add_backup(_present(_chosen()), "before-upgrade", spare=first)
    except BackupError:
        if _chosen() == data_folder.own_backups():
            raise
        copy = add_backup(data_folder.own_backups(), "before-upgrade", spare=first)
    else:
        places.note_as_used(_chosen())
    if not first:
        data_folder.write(UPGRADING, f"{origin} {progress} {copy}")
    return first if first and first.exists() else copy


def back_up_today(*, again: bool = False) -> None:
    """Make today's backup if there is none yet, or add one `again`.

    Raises BackupError if the chosen folder fails. The data folder then gets the backup, if it can take it.
    """
    if not User.objects.exists():
        return
    try:
        with noting_outcome(Service.BACKUP):
            # After a failure, only a backup that is really written shows that it is over.
            if again or Service.BACKUP.fault() or not _has_todays(_chosen()):
                add_backup(_present(_chosen()), "daily")
            places.note_as_used(_chosen())
    except BackupError:
        refuge = data_folder.own_backups()
        if refuge != _chosen() and (again or not _has_todays(refuge)):
            with suppress(BackupError):  # The first failure is the one to mend.
                add_backup(refuge, "daily")
        raise


def add_backup(path: Path, kind: str, *, spare: Path | None = None) -> Path:
    """Add one to the folder at `path`, and delete the oldest of its kind. Raises BackupError."""
    folder, name = BackupFolder(path), _name(kind)
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        _clear_away_drafts(path)
        write_backup(made := folder.free_path(name), progress=False)
        folder.note(made, _origin())
        places.note_own_origin(_origin())
        for old in folder.surplus(kind, KINDS[kind][1], name_length=len(name)):
            if old != spare:
                old.unlink()
    except OSError as error:
        raise BackupError(f"TRASHED_BACKUP_DIR: cannot write to {path} ({error.strerror}).") from None
    return made


def note_if_among_ours(path: Path) -> None:
    """Give the operator's own backup its place in the order, if it was saved in one of the same folders."""
    for folder in {_chosen(), data_folder.own_backups()}:
        if path.resolve().parent == folder.resolve():
            with suppress(OSError):  # The backup is whole all the same, and is then judged by its time.
                BackupFolder(folder).note(path, _origin())
                places.note_own_origin(_origin())


def _chosen() -> Path:
    return Path(settings.TRASHED_BACKUP_DIR)


def _present(folder: Path) -> Path:
    if places.is_away(folder):
        raise BackupError(places.about_absence(folder))
    return folder


def _name(kind: str) -> str:
    return f"{kind}-{timezone.now():{KINDS[kind][0]}}"


def _has_todays(folder: Path) -> bool:
    try:
        return BackupFolder(folder).latest_is("daily", _name("daily"), _origin())
    except OSError:
        return False


def _origin() -> str:
    """Tells this database and key from any other."""
    return salted_hmac("backup origin", database_id(), algorithm="sha256").hexdigest()[:16]


def _clear_away_drafts(folder: Path) -> None:
    """Delete the drafts left by processes that were killed during a backup."""
    for draft in folder.glob(f".*.backup.*{DRAFT_SUFFIX}"):
        if abs(time.time() - draft.stat().st_mtime) > DRAFT_IS_DEAD_AFTER_SECONDS:
            draft.unlink()
