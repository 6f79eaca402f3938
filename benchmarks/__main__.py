"""Measure the site against its targets. See docs/contributors/performance.md."""

import argparse
import os
import platform
import secrets
import signal
import sqlite3
import sys
import tempfile

import django

from tests.support.environment import clean_environment


def main():
    from . import circles, clubs, cost, keen, lists, load, pages, parts, visits

    measures = {
        measure.__name__.replace("_", "-"): measure
        for measure in (
            *(visits.by_post, visits.marathon),
            *(cost.moves, cost.long_game, cost.many_games),
            *(load.busy_tables, load.deadlines, load.idle_sockets),
            *(keen.keen_player, keen.joining, keen.long_digest, keen.stalled_connections),
            *(clubs.club_overview, clubs.club_deletion, lists.class_lists),
            circles.circle_page,
            parts.two_web_processes,
            *(pages.fragments, pages.browser),
        )
    }
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="MEASURE", help=f"{', '.join(measures)} (default: all)")
    parser.add_argument("--scale", type=float, default=1, help="from 0.01 to 1: a smaller, rougher run")
    options = parser.parse_args()
    if unknown := set(options.names) - set(measures):
        parser.error(f"there is no measure {', '.join(sorted(unknown))}: choose from {', '.join(measures)}")
    if not 0.01 <= options.scale <= 1:
        parser.error("--scale must be from 0.01 to 1")

    versions = (
        f"Python {platform.python_version()}, Django {django.__version__}, SQLite {sqlite3.sqlite_version}"
    )
    print(f"{os.cpu_count()} cores, {platform.system()}, {versions}")
    missed = 0
    for name in options.names or measures:
        print(f"\n{name}", flush=True)
        for figure in measures[name](options.scale):
            print(f"  {figure}", flush=True)
            missed += not figure.holds
    print(f"\nTargets missed: {missed}")
    return 1 if missed else 0


signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the servers are stopped too.
with tempfile.TemporaryDirectory(prefix="trashed-benchmark-") as folder:
    # Whatever site the shell is set up for is left alone.
    environment = clean_environment(
        DJANGO_SETTINGS_MODULE="trashed_site.settings",
        TRASHED_DATA_DIR=folder,
        SECRET_KEY=secrets.token_hex(32),
    )
    os.environ.clear()
    os.environ.update(environment)
    django.setup()
    sys.exit(main())
