import threading
from collections.abc import Callable
from typing import Any

from django.db.backends.sqlite3 import base

# A backup's BEGIN DEFERRED only reads.
WRITES = ("BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE", "VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)")

_write_turn = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    """SQLite whose threads queue to write.

    SQLite makes a waiting writer sleep and look again, so a sweep with a backlog would starve the players.
    The queue only makes it fair: SQLite's own lock is what keeps writers apart.
    """

    has_turn = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self.execute_in_turn)

    def init_connection_state(self) -> None:
        super().init_connection_state()
        # On macOS a plain fsync leaves the move in the disk's own cache. Other systems ignore this.
        self.connection.execute("PRAGMA fullfsync = ON")
        # Overwrite what is deleted. Only some builds of SQLite do so unasked.
        self.connection.execute("PRAGMA secure_delete = ON")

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
        """Give up the turn to write.

        Django calls this when a transaction has ended, before the callbacks of `on_commit`.
        """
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
