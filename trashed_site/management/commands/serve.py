from argparse import ArgumentParser
from threading import Thread
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import Error

from accounts import first_admin
from trashed_site import data_folder
from trashed_site.backup.automatic import copy_before_migrating
from trashed_site.backup.format import BackupError
from trashed_site.database.schema import Schema, migrate
from trashed_site.environment import CannotStart, bracketed
from trashed_site.server import (
    background,
    development,
    listening,
    network,
    options,
    process,
    restart,
    serving,
    web,
)
from trashed_site.server.welcome import welcome


class Command(BaseCommand):
    help = "Run the whole site: pages, clocks and mail. Migrates first, and starts again after a crash."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        options.add_for_serve(parser)

    def handle(self, *, host: str, port: int, dev: bool, home_address: str | None, **others: Any) -> None:
        if not settings.IS_ONE_PROCESS:
            raise CommandError("Start it as `trashed serve` or `manage.py serve`.")
        if dev:
            development.require_loopback(host)
        if last := restart.Run.inherited:
            first_admin.resume(last.first_admin_key)

        def is_time_to_restart() -> bool:
            is_due = restart.is_due()
            restart.leave(restart.Note(port, first_admin.current_key(), is_dev=dev, wants_restart=is_due))
            return is_due

        first_admin_path = first_admin.claim_path()  # It loads every view, so not between claim and note.
        with process.until_stopped(), data_folder.claim():
            listener = network.listen(host, port)
            serving.note(host, port, first_admin_path)
            self.upgrade_database()
            data_folder.remember_address(settings.SITE_URL)
            web.prepare()
            config = uvicorn.Config(web.load_application(), **web.options())
            background.start_workers()
            background.start_beat(with_backups=True)
            if settings.IS_ON_HOME_NETWORK:
                Thread(
                    target=network.restart_at_a_new_address, args=[host, port, home_address], daemon=True
                ).start()
            for_other_devices = settings.IS_ON_HOME_NETWORK and not home_address
            print(welcome(listening=f"{bracketed(host)}:{port}", for_other_devices=for_other_devices))
            listening.answer(config, listener, host, until=is_time_to_restart)

    def upgrade_database(self) -> None:
        schema = Schema()
        if not schema.is_behind:
            return
        try:
            if not schema.is_empty:
                print(f"Upgrading the database. A copy from before is in {copy_before_migrating()}")
            migrate()
        except (BackupError, Error, OSError) as error:
            raise CannotStart(f"The database could not be brought up to this release: {error}") from None
