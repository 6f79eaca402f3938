from argparse import ArgumentParser
from typing import Any

import uvicorn
from django.core.management import BaseCommand
from uvicorn.supervisors import Multiprocess

from trashed_site.environment import CannotStart
from trashed_site.server import listening, network, options, process, web


class Command(BaseCommand):
    help = "Serve pages, sockets and the API, for a site on PostgreSQL and Redis. Never migrates."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        options.add_for_web(parser)
        parser.add_argument("--workers", default=1, type=int, help="Processes that share the port.")

    def handle(self, *, host: str, port: int, workers: int, **others: Any) -> None:
        if workers < 1:
            raise CannotStart("--workers must be 1 or more.")
        with process.until_stopped():
            listener = network.listen(host, port)
            web.prepare()
            config = uvicorn.Config(
                "trashed_site.server.web:load_application",
                factory=True,
                workers=workers,
                **web.options(seconds_to_finish=10),
            )
            print(f"Trashed's web side listens on {host}, port {port}.")
            if workers == 1:
                listening.answer(config, listener, host)
            else:
                Multiprocess(config, sockets=[listener]).run()
