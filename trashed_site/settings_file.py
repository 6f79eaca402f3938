"""The format of `settings.env`: lines of NAME=value, which the Set-up page and the operator both edit."""

import logging
import re
from collections.abc import Mapping
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values

NAME = "settings.env"
HEADING = "# Trashed's settings, one NAME=value on each line. Restart the site after you edit this file.\n"
BLANK_OR_COMMENT = re.compile(r"\s*($|(export\s+)?#)")

# It is given one line at a time, so its own warning would always name line 1.
logging.getLogger("dotenv").setLevel(logging.ERROR)


def values(path: Path) -> dict[str, str]:
    """Raises OSError or UnicodeError for a file that cannot be read, and ValueError for a wrong line."""
    found: dict[str, str] = {}
    # No error quotes its line: it may hold a password.
    for number, line in enumerate(_lines(path), start=1):
        if BLANK_OR_COMMENT.match(line):
            continue
        name, value = _setting_in(line)
        if value is None:
            raise ValueError(f"line {number} must be like NAME=value, with any quotes closed")
        if not value.isprintable():
            raise ValueError(
                f"line {number} holds a line break or an invisible character. "
                "Write a value that has backslashes without quotes"
            )
        if value and found.setdefault(name, value) != value:
            raise ValueError(f"line {number} sets {name} a second time. Remove one of the two")
    return found


def edited(path: Path, changes: Mapping[str, str]) -> str:
    """The file's text with these values in it, and every other line as it was. An empty value unsets."""
    if not all(value.isprintable() for value in changes.values()):
        raise ValueError("A setting cannot hold a line break.")
    kept = "".join(line for line in _lines(path) if _setting_in(line)[0] not in changes)
    added = [f"{name}={_quoted(value)}" for name, value in changes.items() if value]
    return "\n".join([(kept or HEADING).rstrip(), *added])


def _lines(path: Path) -> list[str]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            return list(file)
    except (FileNotFoundError, NotADirectoryError):
        return []


def _setting_in(line: str) -> tuple[str, str | None]:
    """A line's name and value. The value is None if the line sets nothing."""
    return next(iter(dotenv_values(stream=StringIO(line), interpolate=False).items()), ("", None))


def _quoted(value: str) -> str:
    return "'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'"
