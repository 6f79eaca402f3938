import threading
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from django.db.backends.sqlite3 import base

WRITES = ("BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE")  # A backup's BEGIN DEFERRED only reads.

_write_turn = threading.Lock()


class Cursor(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: list[str] | None = None) -> str:
        if param_names is None:
            return _with_question_marks(query)
        return super().convert_query(query, param_names=param_names)


@lru_cache(maxsize=256)
def _with_question_marks(query: str) -> str:
    """Django's pattern takes about as long to scan a query as SQLite takes to answer it."""
    return base.FORMAT_QMARK_REGEX.sub("?", query).replace("%%", "%")


class DatabaseWrapper(base.DatabaseWrapper):
    """SQLite whose threads queue to write.

    SQLite makes a waiting writer sleep and look again, so a sweep with a backlog would starve the players.
    The queue only makes it fair: SQLite's own lock is what keeps writers apart.
    """

    has_turn = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self.execute_in_turn)

    def create_cursor(self, name: str | None = None) -> Cursor:
        cursor: Cursor = self.connection.cursor(factory=Cursor)
        return cursor

    def execute_in_turn(self, execute: Callable[..., object], sql: str, *details: object) -> object:
        if self.in_atomic_block or not sql.startswith(WRITES):
            return execute(sql, *details)
        self.has_turn = self.has_turn or _write_turn.acquire(timeout=1)
        try:
            return execute(sql, *details)
        finally:
            if not self.connection.in_transaction:
                self.end_turn()

    def set_autocommit(self, autocommit: bool, *args: bool, **kwargs: bool) -> None:
        """Django calls this when a transaction has ended, before the callbacks of `on_commit`."""
        if autocommit:
            self.end_turn()
        super().set_autocommit(autocommit, *args, **kwargs)

    def close(self) -> None:
        try:
            super().close()
        finally:
            self.end_turn()

    def end_turn(self) -> None:
        if self.has_turn:
            self.has_turn = False
            _write_turn.release()
