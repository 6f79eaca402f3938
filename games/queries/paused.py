from django.db import connection


def all_clocks_paused() -> bool:
    """In SQL, because every drawing of a table asks."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM games_pulse WHERE clocks_paused")
        return cursor.fetchone() is not None
