"""The way from outside to a public name that this computer takes for itself.

Tailscale resolves a computer's own name to that computer, so asking it would never leave the house.
"""

import socket
import time
from contextlib import suppress
from ipaddress import IPv4Address, ip_address
from typing import Any
from urllib.parse import urlsplit

import requests
from django.conf import settings
from requests.adapters import HTTPAdapter

from trashed_site import data_folder

from . import network

FILE = "way_from_outside"
SECONDS_TO_RESOLVE = 2
SECONDS_BETWEEN_LOOKUPS = 30
A_RECORD = 1


def is_short_cut(site_url: str) -> bool:
    """Whether this is an https name that leads straight to one of this computer's private addresses."""
    url = urlsplit(site_url)
    name = url.hostname or ""
    if url.scheme != "https" or "." not in name or name.replace(".", "").isdigit():
        return False
    try:
        found = {ip_address(entry[4][0]) for entry in socket.getaddrinfo(name, None)}
    except (OSError, ValueError):
        return False
    own = set(map(ip_address, network.adapter_addresses()))
    return any(ip.is_loopback or (ip in own and not ip.is_global) for ip in found)


class WayFromOutside:
    """The public addresses of a site. The one that last worked is kept, for a start with no connection."""

    def __init__(self, site_url: str) -> None:
        self.site_url, self.next_lookup = site_url, 0.0
        kept_for, _, address = data_folder.read(FILE).partition(" ")
        self.proven = address if kept_for == site_url else ""

    def others(self) -> list[str]:
        """For when no address is proven, or that one fails. The resolver is asked only now and then."""
        if time.monotonic() < self.next_lookup:
            return []
        self.next_lookup = time.monotonic() + SECONDS_BETWEEN_LOOKUPS
        found = _look_up(urlsplit(self.site_url).hostname or "")
        return [address for address in found if address != self.proven]

    def note_success(self, address: str) -> None:
        self.proven = address
        with suppress(OSError):
            data_folder.write(FILE, f"{self.site_url} {address}")


def _look_up(name: str) -> list[str]:
    try:
        answer = requests.get(
            settings.TRASHED_RESOLVER,
            {"name": name, "type": "A"},
            headers={"Accept": "application/dns-json"},
            timeout=SECONDS_TO_RESOLVE,
        ).json()
        return [str(IPv4Address(record["data"])) for record in answer["Answer"] if record["type"] == A_RECORD]
    except (OSError, ValueError, LookupError, TypeError):
        return []


class ConnectingTo(HTTPAdapter):
    """Connects to this address, and still asks for, and checks, the certificate of the URL's name."""

    def __init__(self, address: str) -> None:
        super().__init__()
        self.address = address

    def build_connection_pool_key_attributes(self, *args: Any, **kwargs: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*args, **kwargs)
        return {**host, "host": self.address}, {**pool, "server_hostname": host["host"]}
