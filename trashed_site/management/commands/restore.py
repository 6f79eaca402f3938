from argparse import ArgumentParser
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import Error
from django.test import override_settings

from trashed_site import data_folder, environment, losses
from trashed_site.backup.files import checked_header
from trashed_site.backup.format import BackupError
from trashed_site.backup.restore import restore_backup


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
        try:
            # A running `serve` would go on with its old key.
            with data_folder.claim() if data_folder.location().exists() else nullcontext():
                if key_only:
                    keep_key(key := checked_header(file).secret_key)
                    self.warn_if_overridden(key)
                    return "Restored the site's key. The database is as it was."
                with losses.making_room_to_restore() as remains:
                    header = restore_backup(file, keep_key=keep_key, progress=verbosity > 0)
        except BackupError as error:
            raise CommandError(f"{error} Nothing was changed.") from None
        except Error as error:
            cause = str(error).splitlines()[0].rstrip(".")
            raise CommandError(f"The database refused: {cause}. Nothing was changed.") from None
        # This process began with another key, and a migration derives the push key from it.
        with override_settings(SECRET_KEY=header.secret_key):
            call_command("migrate", interactive=False, verbosity=0)
        if remains:
            self.stdout.write(f"What was left of the old database is kept in {remains[0].parent}.")
        self.warn_if_overridden(header.secret_key)
        return f"Restored {header.row_count:,} rows, as they were on {header.made_in_words}."

    def warn_if_overridden(self, key: str) -> None:
        if environment.is_set("SECRET_KEY") and key != settings.SECRET_KEY:
            self.stderr.write(
                "SECRET_KEY is not the backup's key, so everyone is signed out, and links in mail, guests' "
                "personal links and push no longer work. To keep them, set SECRET_KEY to the text in "
                f"{data_folder.location() / data_folder.SECRET_KEY} before you start the site."
            )


def keep_key(key: str) -> None:
    if key != settings.SECRET_KEY:
        with data_folder.writing():
            data_folder.write(data_folder.SECRET_KEY, key)
