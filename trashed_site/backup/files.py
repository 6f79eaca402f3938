"""Writing a backup's file safely, and reading it back."""

import gzip
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from trashed_site.renaming import rename

from .format import GZIP_ERRORS, BackupError, Header, is_backup

DRAFT_SUFFIX = ".unfinished"


def checked_header(path: Path) -> Header:
    """Read a backup to its end, and give its header. Raises BackupError unless every row is there."""
    try:
        if not is_backup(path):
            raise BackupError(f"{path} is not a Trashed backup, or its start is damaged.")
        with gzip.open(path) as lines:
            header = Header.from_line(next(lines))
            # Reaching the end checks gzip's length and checksum too.
            if sum(1 for _ in lines) != header.row_count:
                raise ValueError("other rows than the header lists")
    except (*GZIP_ERRORS, ValueError, TypeError, LookupError):
        raise BackupError(f"{path} is damaged or cut short.") from None
    except OSError as error:
        raise BackupError(f"Cannot read {path}: {error.strerror}.") from None
    return header


def is_whole(path: Path) -> bool:
    try:
        checked_header(path)
    except BackupError:
        return False
    return True


@contextmanager
def replacing(
    path: Path, *, check: Callable[[Path], bool] | None = None, keep_old_as: Path | None = None
) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that gets its name only when it is whole and on disk."""
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=DRAFT_SUFFIX)
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        if check and not check(Path(draft)):
            raise BackupError(f"What was written for {path} did not read back whole. Check the disk.")
        if keep_old_as:
            rename(path, keep_old_as)
        rename(Path(draft), path)
    finally:
        Path(draft).unlink(missing_ok=True)
