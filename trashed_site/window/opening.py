"""Leading the host to the running site in their browser."""

import re
import subprocess
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from threading import Thread
from time import sleep

from accounts.command_lines import this_program
from trashed_site import data_folder
from trashed_site.server import serving
from trashed_site.server.serving import Serving


def wait_for_the_site(*, until: Callable[[], bool]) -> Serving | None:
    while not until():
        if data_folder.is_claimed() and (site := serving.last()) and _status(site, "/healthz"):
            return site
        sleep(0.3)
    return None


def open_site(site: Serving) -> None:
    _open(_first_admin_link(site) or f"{site.url}/")


def open_sign_in(site: Serving) -> None:
    if link := _first_admin_link(site):
        _open(link)
        return
    printed = run_command("signin", stdout=subprocess.PIPE).stdout.decode(errors="replace")
    if lines := [re.sub(r"^https?://[^/]+", site.url, line) for line in printed.splitlines()]:
        print("\n".join(lines))
        _open(lines[0].split()[0], saying="the first of these" if lines[1:] else "that link")


def run_command(*arguments: str, stdout: int | None = None) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run([*this_program(), *arguments], stdin=subprocess.DEVNULL, stdout=stdout)


def _open(url: str, *, saying: str = "") -> None:
    print(f"Opening {saying or url} in your browser.")
    Thread(target=webbrowser.open, args=[url], daemon=True).start()  # Some return only when they are closed.


def _first_admin_link(site: Serving) -> str | None:
    path = site.first_admin_path
    return site.url + path if path and _status(site, path) == 200 else None


def _status(site: Serving, path: str) -> int | None:
    # Windows takes two seconds to find that localhost's IPv6 address leads nowhere.
    address = site.url.removeprefix("http://").replace("localhost", "127.0.0.1")
    with suppress(OSError, HTTPException), closing(HTTPConnection(address, timeout=20)) as connection:
        connection.request("GET", path)
        return connection.getresponse().status
    return None
