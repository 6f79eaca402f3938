"""Watching the source, for `serve --dev`."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = ("accounts", "games", "trashed_site", "templates", "locale")  # A wheel has the last two inside.
# Styles and scripts are read afresh for each request.
RESTART_FOR = (".py", ".html", ".txt", ".po")


def wait_for_a_change() -> None:
    import watchfiles  # Some small machines have no build of it, and `serve` must start there.

    folders = [ROOT / name for name in FOLDERS if (ROOT / name).is_dir()]
    next(watchfiles.watch(*folders, watch_filter=lambda change, path: path.endswith(RESTART_FOR)))
    print("The source has changed. Restarting.", flush=True)
