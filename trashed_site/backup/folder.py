"""The folder of automatic backups: their names, their order, and which of them are kept.

Names and file times come from a clock that may be wrong. So an index lists the backups in the order in which
they were made, each with its origin, which tells one database from another that took its place.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from pathlib import Path

from .files import checked_header, is_whole, replacing
from .format import is_backup

INDEX = "index.json"


class BackupFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.origins: dict[str, str] = {}
        # Backups that the index lacks count as older than the rest, and as other data.
        with suppress(OSError, ValueError, TypeError):
            self.origins = dict(json.loads((path / INDEX).read_bytes()))

    def newest_first(self, pattern: str = "*.backup") -> list[Path]:
        places = {name: place for place, name in enumerate(self.origins)}
        try:
            times = {path: path.stat().st_mtime for path in self.path.glob(pattern) if path.is_file()}
        except OSError:  # A disk that was pulled out may leave a folder that cannot be read.
            return []
        return sorted(
            times, key=lambda path: (places.get(path.name, -1), times[path], path.name), reverse=True
        )

    def newest_good(self, origin: str = "") -> Path | None:
        """The index does not list what was copied here, so that is judged by the time in its header.

        With an `origin`, the backups of any other are passed over.
        """
        found = [path for path in self.newest_first() if origin in ("", self.origins.get(path.name, origin))]
        listed = islice((path for path in found if path.name in self.origins and is_whole(path)), 1)
        others = (path for path in found if path.name not in self.origins and is_whole(path))
        return max([*listed, *others], key=lambda path: checked_header(path).made_at, default=None)

    def latest_is(self, kind: str, name: str, origin: str) -> bool:
        """Whether the last backup of this kind goes by this name and is of this data."""
        return any(
            self.origins.get(path.name) == origin and path.name.startswith(name) and is_backup(path)
            for path in self._of_kind(kind)[:1]
        )

    def free_path(self, name: str) -> Path:
        paths = (self.path / f"{name}{f'-{n}' if n > 1 else ''}.backup" for n in count(1))
        return next(path for path in paths if not path.exists())

    def note(self, made: Path, origin: str) -> None:
        earlier = {
            name: source
            for name, source in self.origins.items()
            if name != made.name and (self.path / name).exists()
        }
        self.origins = earlier | {made.name: origin}
        with replacing(self.path / INDEX) as file:
            file.write(json.dumps(self.origins, indent=2).encode())

    def surplus(self, kind: str, kept: int, *, name_length: int) -> Iterator[Path]:
        """Those beyond the newest `kept` names, but for the last good one of each origin.

        What `free_path` adds to a name does not make it another.
        """
        found, safe = self._of_kind(kind), set()
        kept_names = list(dict.fromkeys(path.name[:name_length] for path in found))[:kept]
        for place, path in enumerate(found):
            origin = self.origins.get(path.name)
            # The newest was checked as it was written.
            if origin not in safe and (place == 0 or is_whole(path)):
                safe.add(origin)
            elif path.name[:name_length] not in kept_names:
                yield path

    def _of_kind(self, kind: str) -> list[Path]:
        return self.newest_first(f"{kind}-????-??-??*.backup")
