"""The options of `serve` and `web`. Settings follow from them, so they are read before Django starts."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from trashed_site import environment
from trashed_site.environment import CannotStart, parse_site_url

from . import development, network, restart


def add_for_web(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets in other devices on the network.")
    parser.add_argument("--port", default=8000, type=port_number, help="Default: 8000.")


def add_for_serve(parser: ArgumentParser) -> None:
    add_for_web(parser)
    parser.add_argument(
        "--start-afresh",
        action="store_true",
        help="Go on with an empty database or a new key, in place of one that is lost or damaged.",
    )
    parser.add_argument(
        "--open",
        action="store_true",
        help="As start.cmd does: start the site unless it runs, at its last port, and open it in a browser.",
    )
    either = parser.add_mutually_exclusive_group()
    either.add_argument(
        "--home-address",
        type=site_url,
        help="The address for links while SITE_URL is unset. Default: the one that it listens on.",
    )
    either.add_argument(
        "--dev",
        action="store_true",
        help="Run a scratch site with debug pages, and restart it when the source changes.",
    )
    parser.add_argument(
        "--real-data", action="store_true", help="With --dev: migrate and show the real site instead."
    )


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("must be a number from 0 to 65535")
    return int(text)


def site_url(text: str) -> str:
    try:
        return parse_site_url(text)
    except ValueError:
        raise ArgumentTypeError("must be an address with no path, like http://localhost:8000") from None


def read(command: str, **defaults: object) -> Namespace:
    parser = ArgumentParser(f"trashed {command}")
    parser.set_defaults(home_address=None, dev=False, real_data=False, open=False)
    (add_for_serve if command == "serve" else add_for_web)(parser)
    parser.set_defaults(**defaults)
    chosen = parser.parse_known_args(sys.argv[2:])[0]
    if chosen.real_data and not chosen.dev:
        raise CannotStart("--real-data goes only with --dev.")
    if chosen.open and chosen.dev:
        raise CannotStart("--open does not go with --dev.")
    return chosen


def pass_to_settings(command: str) -> None:
    """Put into the environment what settings.py, in this process and those that it starts, needs to know."""
    chosen = read(command)
    if chosen.dev:
        development.begin()
        if not chosen.real_data:
            development.use_scratch_folder()
    if chosen.port == 0:
        last = restart.Run.inherited
        chosen.port = last.port if last else network.free_port(chosen.host)
        sys.argv += ["--port", str(chosen.port)]
    os.environ[environment.LISTENING_AT] = " ".join(
        network.addresses(chosen.host, chosen.port, chosen.home_address)
    )
    if command == "serve":
        is_everywhere = chosen.host in network.EVERYWHERE
        os.environ[environment.SERVING] = "dev" if chosen.dev else "everywhere" if is_everywhere else "here"
