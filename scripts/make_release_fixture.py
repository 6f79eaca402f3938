"""Save a small site that every later release must open: `python scripts/make_release_fixture.py [FOLDER]`.

Run it once for each release. By default it writes tests/backup/releases/<version>/, where manual.toml
must already list what is new in the manual.
"""

import json
import os
import sqlite3
import sys
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

import django

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))


def save_site(folder: Path) -> None:
    from django.core.management import call_command
    from django.db import connection

    from tests.support.docs import python_example
    from tests.support.handed_out import save_handed_out
    from tests.support.small_site import fill_site

    call_command("migrate", verbosity=0)
    facts = fill_site()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "facts.json").write_text(json.dumps(facts, indent=2) + "\n")
    (folder / "example_bot.txt").write_text(python_example("programmers/api.md"), encoding="utf-8")
    call_command("backup", folder / "site.backup", verbosity=0)
    (folder / "trashed.sqlite3").unlink(missing_ok=True)
    connection.cursor().execute("VACUUM INTO %s", [str(folder / "trashed.sqlite3")])
    with closing(sqlite3.connect(folder / "trashed.sqlite3")) as copy:
        copy.executescript("PRAGMA page_size = 512; VACUUM")  # Most of its tables are nearly empty.
    save_handed_out(folder)


def main() -> None:
    from tests.support.environment import SITE_VARIABLES
    from tests.support.manuals import not_yet_pinned

    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    folder = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "tests/backup/releases" / version
    if (folder / "handed_out.sql").exists():
        sys.exit(f"{folder} holds a release already, and those are never made again.")
    if missing := not_yet_pinned():
        sys.exit(f"First list in tests/backup/releases/{version}/manual.toml: {', '.join(missing)}.")
    for name in SITE_VARIABLES:
        os.environ.pop(name, None)
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="trashed_site.settings",
            TRASHED_DATA_DIR=data,
            SECRET_KEY="the-key-of-a-test-site-which-is-no-secret-to-anyone",
        )
        django.setup()
        save_site(folder)


if __name__ == "__main__":
    main()
