"""PostgreSQL with a time limit on the client's side. A frozen server enforces none of its own."""

import threading
import time
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg import errors
from psycopg.abc import RV, PQGen

from trashed_site.database.outage import patience


class Silence(threading.local):
    """After giving up, a thread fails at once for a moment. Django's clean-up would wait all over again."""

    until = 0.0

    def begin(self) -> psycopg.OperationalError:
        self.until = time.monotonic() + 1
        return psycopg.OperationalError("the database does not answer")


_silence = Silence()


class ImpatientConnection(psycopg.Connection[Any]):
    def wait(self, gen: PQGen[RV], interval: float = 0.1, timeout: float | None = None) -> RV:
        try:
            return super().wait(gen, interval, patience.get() if timeout is None else timeout)
        except errors._WaitTimeout:
            self.pgconn.finish()
            raise _silence.begin() from None


class Driver:
    """psycopg, as Django uses it, but making our connections."""

    def __getattr__(self, name: str) -> object:
        return getattr(psycopg, name)

    def connect(self, **parameters: Any) -> ImpatientConnection:
        if time.monotonic() < _silence.until:
            raise psycopg.OperationalError("the database did not answer just now")
        try:
            return ImpatientConnection.connect(**parameters)
        except errors.ConnectionTimeout:
            raise _silence.begin() from None


class DatabaseWrapper(base.DatabaseWrapper):
    Database = Driver()  # type: ignore[assignment]

    def init_connection_state(self) -> None:
        super().init_connection_state()
        if patience.get() is not None:
            # A process that freezes or loses its network must not keep a game locked.
            self.connection.execute("SET idle_in_transaction_session_timeout = '10s'")
