from contextlib import suppress

import pytest
from django.db import DatabaseError, transaction
from django.db.utils import ConnectionHandler

from trashed_site.backup import write
from trashed_site.database.sqlite import base


@pytest.fixture
def database(tmp_path, django_db_blocker, monkeypatch):
    options = {"transaction_mode": "IMMEDIATE"}
    settings = {"ENGINE": "trashed_site.database.sqlite", "NAME": tmp_path / "db", "OPTIONS": options}
    database = ConnectionHandler({"default": settings})["default"]
    monkeypatch.setattr("django.db.transaction.get_connection", lambda using=None: database)
    with django_db_blocker.unblock():
        database.cursor().execute("CREATE TABLE numbers (n INTEGER UNIQUE)")
        yield database
        database.close()


@pytest.mark.parametrize("second", [1, 2], ids=["rolled back", "committed"])
def test_a_transaction_holds_the_turn_until_it_ends(database, second):
    with suppress(DatabaseError), transaction.atomic():
        database.cursor().execute("INSERT INTO numbers VALUES (1)")
        assert base._write_turn.locked()
        database.cursor().execute(f"INSERT INTO numbers VALUES ({second})")
    assert not base._write_turn.locked()


def test_a_lone_write_takes_a_turn_and_gives_it_back_even_if_it_fails(database):
    database.connection.create_function("has_turn", 0, base._write_turn.locked)
    for _ in range(2):
        with suppress(DatabaseError):
            database.cursor().execute("INSERT INTO numbers VALUES (has_turn())")
        assert not base._write_turn.locked()
    assert database.cursor().execute("SELECT n, has_turn() FROM numbers").fetchall() == [(1, 0)]


def test_a_backup_takes_no_turn(database, monkeypatch):
    monkeypatch.setattr(write, "connection", database)
    with write._snapshot():
        assert not base._write_turn.locked()
    assert not base._write_turn.locked()
