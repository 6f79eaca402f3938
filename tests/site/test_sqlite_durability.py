from contextlib import closing

from django.db.utils import ConnectionHandler


def test_a_commit_flushes_the_disks_own_cache_on_a_mac(tmp_path, django_db_blocker):
    settings = {"ENGINE": "trashed_site.database.sqlite", "NAME": tmp_path / "db"}
    with (
        django_db_blocker.unblock(),
        closing(ConnectionHandler({"default": settings})["default"]) as database,
    ):
        assert database.cursor().execute("PRAGMA fullfsync").fetchone() == (1,)
