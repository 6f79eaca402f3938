"""Getting deleted names out of SQLite's files. On PostgreSQL that is left to its own vacuuming.

`secure_delete` overwrites a deleted row, but not its earlier versions in the write-ahead log, nor the odd
copy that was left behind when a page was split.
"""

from contextlib import suppress

from django.db import OperationalError, connection, transaction

# Rewriting the file stops every game meanwhile, so it is only for sites where that takes a moment.
MOST_BYTES_TO_REWRITE = 20_000_000
MILLISECONDS_FOR_READERS = 100


def note_deletion(**_signal: object) -> None:
    """Count it in the file's header, in the same transaction, so that no crash can skip the scrubbing."""
    if connection.vendor == "sqlite":
        _pragma(f"user_version = {_deletions() + 1}")
        transaction.on_commit(_empty_log, robust=True)


def scrub() -> None:
    """Finish what a deletion began. While a backup is reading, that has to wait for the next call."""
    if connection.vendor != "sqlite" or not (deletions := _deletions()) or not _empty_log():
        return
    if (_pragma("page_count") - _pragma("freelist_count")) * _pragma("page_size") <= MOST_BYTES_TO_REWRITE:
        with suppress(OperationalError), connection.cursor() as cursor:  # The disk may have no room for it.
            cursor.execute("VACUUM")
    if _empty_log():
        with transaction.atomic():
            _pragma(f"user_version = {max(_deletions() - deletions, 0)}")


def _deletions() -> int:
    return _pragma("user_version")


def _empty_log() -> bool:
    """Returns False if a reader still needs the log. Writers wait meanwhile, so this gives up soon."""
    usual = _pragma("busy_timeout")
    _pragma(f"busy_timeout = {MILLISECONDS_FOR_READERS}")
    try:
        _pragma("wal_checkpoint(PASSIVE)")  # Most of the work, with nobody waiting.
        return not _pragma("wal_checkpoint(TRUNCATE)")
    finally:
        _pragma(f"busy_timeout = {usual}")


def _pragma(text: str) -> int:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA {text}")
        row = cursor.fetchone()
    return int(row[0]) if row else 0
