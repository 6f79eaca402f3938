"""What `serve` notes in the data folder as it starts, so that another process can lead somebody to it."""

import json
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from trashed_site import data_folder
from trashed_site.environment import bracketed

from .network import EVERYWHERE

NOTE = "serving"
USUAL_PORT = 8000


class Serving(NamedTuple):
    host: str
    port: int
    first_admin_path: str = ""  # It works only while the site has no admin, and runs.
    source: str = ""

    @property
    def url(self) -> str:
        """For this computer alone. It outlasts every change of the site's address."""
        name = "localhost" if self.host in (*EVERYWHERE, "127.0.0.1") else bracketed(self.host)
        return f"http://{name}:{self.port}"


def this_source() -> str:
    return f"release {version('trashed')} in {Path(__file__).resolve().parents[2]}"


def note(host: str, port: int, first_admin_path: str) -> None:
    """A full disk stops nothing."""
    with suppress(OSError):
        data_folder.write(NOTE, json.dumps(Serving(host, port, first_admin_path, this_source())))


def last() -> Serving | None:
    """The run that is going on, or else the one before. A site that never ran here has none."""
    with suppress(ValueError, TypeError):
        return Serving(*json.loads(data_folder.read(NOTE)))
    if address := data_folder.read(data_folder.ADDRESS):  # Earlier releases noted only this.
        return Serving("127.0.0.1", urlsplit(address).port or USUAL_PORT)
    return None
