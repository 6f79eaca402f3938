import threading

from django.db.backends.sqlite3 import base

_write_turn = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    """SQLite whose threads queue for their transactions.

    SQLite makes a waiting writer sleep and look again, so a sweep with a backlog would starve the players.
    The queue only makes it fair: SQLite's own lock is what keeps writers apart.
    """

    has_turn = False

    def _start_transaction_under_autocommit(self) -> None:
        self.has_turn = _write_turn.acquire(timeout=1)
        try:
            self.cursor().execute("BEGIN IMMEDIATE")
        except BaseException:
            self.end_turn()
            raise

    def set_autocommit(self, autocommit: bool, *args: bool, **kwargs: bool) -> None:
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
