"""The `trashed` command. It imports little, as under `serve` this process only looks after another."""

import sys
from io import TextIOWrapper

from trashed_site.server import supervisor

QUESTIONS = {"--help", "-h", "--version"}


def main() -> None:
    command = sys.argv[1] if sys.argv[1:] and not QUESTIONS.intersection(sys.argv) else "help"
    if command == "serve" and "--open" in sys.argv:
        from trashed_site.window import run as window

        print_any_text()
        window.main(run)
    elif command == "serve":
        supervisor.keep_running(run, command)
    else:
        run(command)


def run(command: str) -> None:
    from trashed_site import running

    print_any_text()
    running.run(command)


def print_any_text() -> None:
    """Names and folders come in any alphabet, and Windows would write a file or a pipe in one code page."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            encoding = "utf-8" if sys.platform == "win32" else None
            stream.reconfigure(encoding=encoding, errors="backslashreplace", line_buffering=True)
