"""Running one of Django's commands, or ours: what comes before it, and a failure in one line."""

import sys

import django
from django.core.management import execute_from_command_line

from trashed_site import data_folder, losses, startup
from trashed_site.database import schema
from trashed_site.database.outage import OUTAGE_ERRORS
from trashed_site.environment import CannotStart
from trashed_site.server import options, restart

NEED_NO_SITE = {"verify", "simulate", "help", "version"}
PARTS = {"web", "worker", "beat"}


def prepare_data_folder(command: str) -> None:
    if command == "restore":
        return  # It brings the files itself, and one that fails must leave no new key behind.
    # The operator gave up on what was lost at their own start, not on what is lost by a later one.
    if command == "serve" and "--start-afresh" in sys.argv and not restart.Run.inherited:
        losses.start_afresh()
    else:
        losses.require_files(thoroughly=command == "serve")
    data_folder.prepare()


def run(command: str) -> None:
    startup.choose_settings()
    try:
        if command in PARTS:
            startup.require_services(f"trashed {command}")
        if command in ("serve", "web"):
            options.pass_to_settings(command)
        if command not in NEED_NO_SITE:
            prepare_data_folder(command)
            startup.compile_translations()
        if command in ("adduser", "signin"):
            django.setup()
            schema.make_or_require_current()
        execute_from_command_line(sys.argv)
    except CannotStart as error:
        sys.exit(str(error))
    except OUTAGE_ERRORS as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(schema.describe_failure(error))
    except KeyboardInterrupt:
        sys.exit(0 if command == "serve" else 130)
