"""Whether the database fits this release."""

from django.conf import settings
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor

from trashed_site.environment import CannotStart


class Schema:
    """Raises CannotStart for a database that cannot be read, or that a newer release has changed."""

    def __init__(self) -> None:
        try:
            executor = MigrationExecutor(connection)
        except Error as error:
            name = settings.DATABASES["default"]["NAME"]
            source = f"TRASHED_DATA_DIR: {name}" if connection.vendor == "sqlite" else "DATABASE_URL"
            raise CannotStart(f"{source} cannot be opened: {str(error).splitlines()[0]}") from None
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


def require_current_schema() -> None:
    if Schema().is_behind:
        raise CannotStart("The database is not ready for this release. Run `trashed migrate` first.")
    connection.close()
