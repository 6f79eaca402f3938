import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from games.engine.record import MAX_RECORD_BYTES, BadRecord
from games.engine.record_reader import read_record
from games.engine.replay import verify


class Command(BaseCommand):
    help = "Replay game records and check that secret, cuts, rules, moves and result agree."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE")

    def handle(self, *, files: list[str], **options: Any) -> None:
        all_hold = True
        for name in files:
            try:
                verdict = _check(Path(name))
            except BadRecord as error:
                verdict, all_hold = str(error), False
            self.stdout.write(f"{_printable(name)}: {verdict}")
        if not all_hold:
            sys.exit(1)


def _check(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_RECORD_BYTES + 1)
    except OSError as error:
        raise BadRecord(f"cannot be read: {error.strerror}") from None
    record = read_record(content)
    result = verify(record)
    moves = f"{len(record.moves)} {'move' if len(record.moves) == 1 else 'moves'}"
    if result.ended_by == "win":
        return f"ok ({moves}, won by seat {result.winner})"
    if result.winner is not None:
        return f"ok ({moves}, won by seat {result.winner} by forfeit)"
    return f"ok ({moves}, no winner)"


def _printable(name: str) -> str:
    """Keeps a file to one line, even if its name holds a line break or bytes that are not text."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in name)
