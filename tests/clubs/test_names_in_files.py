"""A deleted name cannot be read from the database's files. On PostgreSQL only its rows are looked at."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection

from games.actions import people
from games.models import Club, SeatRequest
from tests.clubs.steps import deal, new_club, pupil, send
from trashed_site.database.scrubbing import scrub

NAMES = ["Zephyrine", "Quillon", "Xanthippe"]
ON_SQLITE = connection.vendor == "sqlite"


@pytest.fixture
def club(transactional_db, ani):
    club = new_club(ani, NAMES)
    [game] = deal(club)
    seat = game.seats.get(name="Zephyrine")
    SeatRequest.objects.create(seat=seat, key="key", typed_name="Zeffy")
    assert readable() == {*NAMES, "Zeffy"}
    return club


def readable():
    if ON_SQLITE:
        path = Path(connection.settings_dict["NAME"])
        stored = b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))
    else:
        with connection.cursor() as cursor:
            tables = connection.introspection.table_names()
            stored = repr(
                [(cursor.execute(f"TABLE {table}"), cursor.fetchall()) for table in tables]
            ).encode()
    return {name for name in (*NAMES, "Zeffy") if name.encode() in stored}


def test_after_deleting_a_club(club):
    send(club, "club_delete", sure="on")
    assert readable() == set()


def test_after_removing_a_pupil(club):
    send(club, "club_remove_player", player=pupil("Zephyrine").pk)
    assert readable() == {"Quillon", "Xanthippe"}


def test_after_deleting_an_account(club, ani):
    people.rename(user=ani, name="Zeffy")
    people.delete_account(user=ani)
    assert (readable(), Club.objects.count()) == (set(), 0)


if ON_SQLITE:

    def test_after_a_backup_that_was_reading_has_ended(club):
        with closing(sqlite3.connect(connection.settings_dict["NAME"])) as backup:
            backup.execute("BEGIN")
            backup.execute("SELECT * FROM accounts_user").fetchall()
            send(club, "club_remove_player", player=pupil("Zephyrine").pk)
            scrub()
            assert "Zephyrine" in readable()
        scrub()
        assert readable() == {"Quillon", "Xanthippe"}

    def test_copies_that_an_earlier_release_left_in_free_space(club):
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA secure_delete = OFF")
            cursor.execute("CREATE TABLE old AS SELECT name, zeroblob(2000) FROM games_seat")
            cursor.execute("DROP TABLE old")
            people.delete_account(user=pupil("Quillon"))
            cursor.execute("PRAGMA secure_delete = ON")
        assert "Quillon" in readable()
        scrub()
        assert "Quillon" not in readable()
