from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import Error
from django.test import override_settings

from games.queries.paused import awaited_settings
from trashed_site import data_folder, environment, losses, settings_file
from trashed_site.backup import kept_settings
from trashed_site.backup.files import checked_header
from trashed_site.backup.format import BackupError, Header
from trashed_site.backup.restore import NOT_EMPTY, restore_backup, site_is_empty
from trashed_site.data_folder import RESTORING, SECRET_KEY


class Command(BaseCommand):
    help = "Fill an empty site, on SQLite or PostgreSQL, from a backup of this release or an earlier one."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `trashed backup` or `trashed serve` wrote")
        parser.add_argument(
            "--key-only",
            action="store_true",
            help="take only the site's key, and leave the database as it is",
        )

    def handle(self, *, file: Path, key_only: bool, verbosity: int, **options: Any) -> str:
        with data_folder.claim():  # A running `serve` would go on with its old key.
            if key_only:
                return self.restore_key(file)
            with refusing_in_one_line(), losses.making_room_to_restore() as remains:
                header = load(file, progress=verbosity > 0)
            # This process began with another key, and a migration derives the push key from it.
            with override_settings(SECRET_KEY=header.secret_key):
                call_command("migrate", interactive=False, verbosity=0)
            names = kept_settings.resume_after_restore(header)
            data_folder.remove(RESTORING)
        if remains:
            self.stdout.write(f"What was left of the old database is kept in {remains[0].parent}.")
        if names:
            place = data_folder.location() / settings_file.NAME
            self.stdout.write(f"These settings are back in {place}: {', '.join(names)}.")
        if awaited_settings():
            self.stdout.write(f"{kept_settings.WAITING} When the site starts, it says what it needs.")
        self.warn_if_overridden(header.secret_key)
        return f"Restored {header.row_count:,} rows, as they were on {header.made_in_words}."

    def restore_key(self, file: Path) -> str:
        with refusing_in_one_line():
            key = checked_header(file).secret_key
        # The backup may be the wrong one, and this the only copy of the right key.
        if key != settings.SECRET_KEY and data_folder.read(SECRET_KEY) not in ("", key):
            self.stdout.write(f"The key that it replaces is kept as {losses.set_aside([SECRET_KEY])[0]}.")
        keep_key(key)
        self.warn_if_overridden(key)
        return "Restored the site's key. The database is as it was."

    def warn_if_overridden(self, key: str) -> None:
        if environment.is_set("SECRET_KEY") and key != settings.SECRET_KEY:
            self.stderr.write(
                "SECRET_KEY is not the backup's key, so everyone is signed out, and links in mail, guests' "
                "personal links and push no longer work. To keep them, set SECRET_KEY to the text in "
                f"{data_folder.location() / SECRET_KEY} before you start the site."
            )


@contextmanager
def refusing_in_one_line() -> Iterator[None]:
    try:
        yield
    except BackupError as error:
        raise CommandError(f"{error} Nothing was changed.") from None
    except Error as error:
        cause = str(error).splitlines()[0].rstrip(".")
        raise CommandError(f"The database refused: {cause}. Nothing was changed.") from None


def load(file: Path, *, progress: bool) -> Header:
    """Load the rows. From here until the restore is finished, a note keeps the site from starting."""
    unfinished, this = data_folder.read(RESTORING), str(file.resolve())
    if not site_is_empty():
        if unfinished != this:
            raise BackupError(NOT_EMPTY)
        return checked_header(file)  # The try that was stopped had loaded them.
    with data_folder.writing():
        data_folder.write(RESTORING, this)
    try:
        return restore_backup(file, keep_key=keep_key, progress=progress)
    except (BackupError, Error):
        if unfinished:
            data_folder.write(RESTORING, unfinished)
        else:
            data_folder.remove(RESTORING)
        raise


def keep_key(key: str) -> None:
    if key != settings.SECRET_KEY:
        with data_folder.writing():
            data_folder.write(SECRET_KEY, key)
