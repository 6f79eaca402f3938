"""Copying a site while people play."""

import gzip
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from tqdm import tqdm

from .files import is_whole, replacing
from .format import BATCH, BackupError, Header, is_backup, models_after, to_line

# What is failing here and now says nothing about the site that is restored.
LEFT_OUT = {"accounts.mailrefusal", "accounts.servicefault"}

# tqdm's own lock is a semaphore between processes, which Python reports as leaked when `serve` stops.
tqdm.set_lock(threading.RLock())


def write_backup(path: Path, *, progress: bool = False) -> Header:
    """A backup that has this name is kept as the previous one: it may be the last from before a mistake."""
    try:
        _check_destination(path)
        if keep_old_as := previous(path) if is_whole(path) else None:
            _check_destination(keep_old_as)
        with (
            replacing(path, check=is_whole, keep_old_as=keep_old_as) as draft,
            gzip.GzipFile("", "wb", 4, draft) as file,
            _snapshot(),
        ):
            return _write(file, progress)
    except OSError as error:
        raise BackupError(f"Cannot write {path}: {error.strerror}.") from None


def previous(path: Path) -> Path:
    return path.with_name(f"{path.name}.previous")


def _check_destination(path: Path) -> None:
    served = [settings.STATIC_ROOT, *settings.STATICFILES_DIRS]
    if any(path.resolve().is_relative_to(Path(folder).resolve()) for folder in served):
        raise BackupError(f"{path} is among the site's static files, which anyone can download.")
    if path.exists() and not (path.is_file() and (path.stat().st_size == 0 or is_backup(path))):
        raise BackupError(f"{path} exists and is not a backup, so it is left alone. Choose another name.")


def _write(file: gzip.GzipFile, progress: bool) -> Header:
    migrations = sorted(MigrationRecorder(connection).applied_migrations())
    if not migrations:
        raise BackupError("There is no site here to back up. Check TRASHED_DATA_DIR or DATABASE_URL.")
    models = models_after(migrations)
    header = Header(
        made_at=timezone.now().isoformat(timespec="seconds"),
        secret_key=settings.SECRET_KEY,
        migrations=migrations,
        tables=[
            (label, [field.attname for field in model._meta.local_fields], model._base_manager.count())
            for label, model in sorted(models.items())
            if label not in LEFT_OUT
        ],
    )
    file.write(header.to_line())
    with tqdm(desc="Backing up", total=header.row_count, unit=" rows", disable=not progress) as bar:
        for label, fields, _ in header.tables:
            for row in models[label]._base_manager.order_by("pk").values_list(*fields).iterator(BATCH):
                file.write(to_line(row))
                bar.update()
    return header


@contextmanager
def _snapshot() -> Iterator[None]:
    """Make every read see the same moment. On SQLite `atomic` would take the write lock, and stop games."""
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        try:
            if not is_sqlite:
                cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            yield
        finally:
            connection.rollback()
