"""Whether the database fits this release."""

from django.conf import settings
from django.core.management import call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock

from trashed_site import data_folder, losses
from trashed_site.environment import CannotStart


def describe_failure(error: Exception) -> str:
    name = settings.DATABASES["default"]["NAME"]
    source = f"TRASHED_DATA_DIR ({name})" if connection.vendor == "sqlite" else "DATABASE_URL"
    cause = str(error).partition("\n")[0]
    return f"The database of {source} cannot be used: {cause}"


class Schema:
    """How far the database has been migrated.

    Raises CannotStart for one that cannot be read, or that a newer release has changed.
    """

    def __init__(self) -> None:
        try:
            executor = MigrationExecutor(connection)
        except Error as error:
            raise CannotStart(describe_failure(error)) from None
        loader = executor.loader
        known = {
            *loader.disk_migrations,
            *(old for new in loader.replacements.values() for old in new.replaces),
        }
        if unknown := sorted(loader.applied_migrations.keys() - known):
            raise CannotStart(
                f"The database is from a newer release of Trashed (it has {'.'.join(unknown[0])}). "
                "Upgrade Trashed, or restore a backup."
            )
        self.is_empty = not loader.applied_migrations
        self.is_behind = bool(executor.migration_plan(loader.graph.leaf_nodes()))


def database_id() -> str:
    """Tells this database from any other, a restored copy too, by when its first table was made."""
    return str(MigrationRecorder(connection).migration_qs.earliest("pk").applied.isoformat())


def migrate() -> None:
    with data_folder.writing() as folder, FileLock(folder / "migrate.lock", mode=0o600):
        call_command("migrate", interactive=False, verbosity=0)


def require_current_schema() -> None:
    losses.require_finished_restore()
    if Schema().is_behind:
        raise CannotStart("The database is not ready for this release. Run `trashed migrate` first.")
    data_folder.remove(data_folder.UPGRADING)
    connection.close()


def make_or_require_current() -> None:
    """Make a new site's tables, or require current ones, for a command that may come before `serve`."""
    if connection.vendor == "sqlite" and Schema().is_empty:
        migrate()
    require_current_schema()
