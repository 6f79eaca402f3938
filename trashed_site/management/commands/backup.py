from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import Error

from accounts.models import Service
from trashed_site.backup.automatic import note_if_among_ours
from trashed_site.backup.format import BackupError
from trashed_site.backup.outcome import noting_outcome
from trashed_site.backup.write import previous, write_backup


class Command(BaseCommand):
    help = "Copy the whole site, with its key and tokens, into one file. People can play meanwhile."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", type=Path, help="the file to write; an earlier backup becomes FILE.previous"
        )

    def handle(self, *, file: Path, verbosity: int, **options: Any) -> str:
        try:
            with noting_outcome(Service.BACKUP_COMMAND):
                header = write_backup(file, progress=verbosity > 0)
            note_if_among_ours(file)
        except BackupError as error:
            raise CommandError(error) from None
        except Error as error:
            raise CommandError(f"The database cannot be read: {str(error).splitlines()[0]}") from None
        if previous(file).exists():
            self.stdout.write(f"The backup before this one is kept as {previous(file)}.")
        return f"Saved {header.row_count:,} rows in {file}. Keep it private: it holds the site's key."
