"""Looking at the SQLite file from outside Django, which would make a new one where it is missing."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def absence(path: Path) -> str:
    """Says "is missing" or "is empty" if the file holds no site, and nothing otherwise."""
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises where the folder may not be read)
        return "is missing"
    # Opening a file of no bytes would delete its journal, which may hold the latest moves.
    if path.stat().st_size == 0:
        return "is empty"
    try:
        return "" if _first(path, "SELECT count(*) FROM sqlite_master") else "is empty"
    except sqlite3.Error:
        return ""


def damage(path: Path) -> str:
    """Says how the file is damaged, or nothing. It reads every page, on a connection with none cached."""
    try:
        if absence(path) or _first(path, "PRAGMA quick_check(1)") == "ok":
            return ""
    except sqlite3.Error as error:
        return f"is damaged ({error})" if error.sqlite_errorcode & 0xFF in DAMAGE_CODES else ""
    return "is damaged (some of its pages cannot be read)"


def has_players(path: Path) -> bool:
    try:
        return not absence(path) and bool(_first(path, "SELECT EXISTS (SELECT * FROM accounts_user)"))
    except sqlite3.Error:
        return False


def settings_from_file(path: Path) -> dict[str, str]:
    """What the database has kept of settings.env."""
    query = "SELECT name, value FROM accounts_keptsetting WHERE source = 'file'"
    try:
        return {} if absence(path) else dict(_rows(path, query))
    except sqlite3.Error:
        return {}


def _first(path: Path, query: str) -> object:
    return _rows(path, query)[0][0]


def _rows(path: Path, query: str) -> list[Any]:
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True)) as database:
        return database.execute(query).fetchall()
