"""Filling an empty site from a backup, wholly or not at all."""

import gzip
import json
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from tqdm import tqdm

from .files import checked_header
from .format import BATCH, GZIP_ERRORS, BackupError, Header, models_after

# Every other row belongs to one of these, or is made by the site itself.
SIGNS_OF_USE = ("accounts.user", "games.game")
NOT_EMPTY = "This site is not empty. Restore into a new TRASHED_DATA_DIR or database."
BAD_CONTENT = (ValueError, TypeError, LookupError, FieldDoesNotExist, ValidationError)


def site_is_empty() -> bool:
    models = models_after(MigrationRecorder(connection).applied_migrations())
    return not any(model._base_manager.exists() for model in filter(None, map(models.get, SIGNS_OF_USE)))


def restore_backup(path: Path, *, keep_key: Callable[[str], None], progress: bool = False) -> Header:
    """Load a backup into an empty site.

    Leaves the database at the backup's migrations. `keep_key` is the last step before the commit.
    """
    try:
        header = checked_header(path)
        with gzip.open(path) as lines:
            next(lines)
            models = models_after(header.migrations)
            # SQLite changes tables inside a transaction only if these checks were off before it began.
            with connection.constraint_checks_disabled(), transaction.atomic():
                _drop_unused_tables()
                _create_tables(header.migrations)
                _load(header, models, lines, progress)
                keep_key(header.secret_key)
    except (*GZIP_ERRORS, *BAD_CONTENT):
        raise BackupError(f"{path} is damaged or cut short.") from None
    except (IntegrityError, DataError) as error:
        raise BackupError(f"The rows of {path} do not fit: {str(error).splitlines()[0]}") from None
    except OSError as error:
        raise BackupError(f"Cannot read {path}: {error.strerror}.") from None
    return header


def _drop_unused_tables() -> None:
    """Drop an empty site's tables.

    An empty site may have been migrated already, and further than the backup.
    """
    recorder = MigrationRecorder(connection)
    if not (applied := recorder.applied_migrations()):
        return
    models = models_after(applied)
    for model in filter(None, map(models.get, SIGNS_OF_USE)):
        if connection.vendor == "postgresql":  # Or someone could sign up between the look and the drop.
            with connection.cursor() as cursor:
                cursor.execute(f"LOCK {connection.ops.quote_name(model._meta.db_table)} IN SHARE MODE")
        if model._base_manager.exists():
            raise BackupError(NOT_EMPTY)
    with connection.schema_editor() as editor:
        for model in models.values():
            if not model._meta.auto_created:
                editor.delete_model(model)
    recorder.flush()


def _create_tables(migrations: list[tuple[str, str]]) -> None:
    executor, wanted = MigrationExecutor(connection), set(migrations)
    nodes = executor.loader.graph.node_map
    # Only the last ones: a target that an earlier target has passed would mean "go back to it".
    executor.migrate(
        [key for key in migrations if wanted.isdisjoint(child.key for child in nodes[key].children)]
    )


def _load(header: Header, models: dict[str, type[Model]], lines: Iterator[bytes], progress: bool) -> None:
    quote = connection.ops.quote_name
    bar = tqdm(desc="Restoring", total=header.row_count, unit=" rows", disable=not progress)
    with bar, connection.cursor() as cursor:
        for label, names, count in header.tables:
            options = models[label]._meta
            by_name = {field.attname: field for field in options.local_fields}
            fields = [by_name[name] for name in names]
            columns = ", ".join(quote(str(field.column)) for field in fields)
            blanks = ", ".join(["%s"] * len(fields))
            # Plain SQL, as the ORM would give `auto_now` fields the time of the restore.
            insert = f"INSERT INTO {quote(options.db_table)} ({columns}) VALUES ({blanks})"
            for start in range(0, count, BATCH):
                size = min(BATCH, count - start)
                rows = [
                    [
                        field.get_db_prep_save(field.to_python(value), cursor.db)
                        for field, value in zip(fields, json.loads(line), strict=True)
                    ]
                    for _, line in zip(range(size), islice(lines, size), strict=True)
                ]
                cursor.executemany(insert, rows)
                bar.update(size)
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
