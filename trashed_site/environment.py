"""Reading settings from the environment. An empty variable counts as unset."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


class CannotStart(Exception):
    """One line for the operator, naming the cause. The command line prints it without a traceback."""


def read(name: str, parse: Callable[[str], T], expected: str) -> T | None:
    text = os.environ.get(name, "").strip()
    if not text:
        return None
    try:
        return parse(text)
    except ValueError:
        # The value is not repeated: it may hold a password.
        raise CannotStart(f"{name} must be {expected}.") from None


def is_set(name: str) -> bool:
    return bool(os.environ.get(name, "").strip())


def require(names: list[str], *, by: str) -> None:
    if missing := [name for name in names if not is_set(name)]:
        raise CannotStart(f"Set {', '.join(missing)} for `{by}`. On one machine, `trashed serve` needs none.")


def number(name: str, *, default: int, most: int) -> int:
    def parse(text: str) -> int:
        if not 0 <= int(text) <= most:
            raise ValueError(text)
        return int(text)

    value = read(name, parse, f"a whole number from 0 to {most}")
    return default if value is None else value


def switch(name: str, *, default: bool) -> bool:
    value = read(name, lambda text: ["off", "on"].index(text.lower()), "on or off")
    return default if value is None else bool(value)


def folder(name: str, *, default: Path) -> Path:
    return read(name, lambda text: Path(os.path.expanduser(text)).absolute(), "a folder") or default  # noqa: PTH111
