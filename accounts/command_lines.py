"""Commands that the operator is told to paste into a terminal."""

import os
import re
import shlex
import sys
from pathlib import Path

PLAIN_ON_WINDOWS = re.compile(r"[\w@+:./\\-]+")


def command_line(*words: str, data_folder: Path | None) -> str:
    """`data_folder` is named if the environment chose it, as a new terminal would not know."""
    if sys.platform == "win32":
        return " ".join(word if PLAIN_ON_WINDOWS.fullmatch(word) else f'"{word}"' for word in words)
    if data_folder and os.environ.get("TRASHED_DATA_DIR", "").strip():
        return f"TRASHED_DATA_DIR={shlex.quote(str(data_folder))} {shlex.join(words)}"
    return shlex.join(words)


def this_program() -> list[str]:
    """`trashed`, whichever way it was started."""
    return [sys.executable, sys.argv[0]] if sys.argv[0].endswith(".py") else [sys.argv[0]]
