"""The `trashed` command. It imports little, as under `serve` this process only looks after another."""

import sys

from trashed_site.server import supervisor

QUESTIONS = {"--help", "-h", "--version"}


def main() -> None:
    command = sys.argv[1] if sys.argv[1:] and not QUESTIONS.intersection(sys.argv) else "help"
    if command == "serve":
        supervisor.keep_running(run, command)
    else:
        run(command)


def run(command: str) -> None:
    from trashed_site import running

    running.run(command)
