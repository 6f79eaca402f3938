"""Loaded by programs on a Laptop: its addresses, Tailscale's own name for it, and Windows' way to accept."""

import os
import socket
import sys
from asyncio.selector_events import BaseSelectorEventLoop
from pathlib import Path

import ifaddr

FOLDER = Path(os.environ["LAPTOP"])


def adapters():
    addresses = (FOLDER / "addresses").read_text().split()
    return [ifaddr.Adapter(address, address, [ifaddr.IP(address, 24, address)]) for address in addresses]


def look_up(name, *details, real=socket.getaddrinfo, **options):
    return real("127.0.0.1" if name == "laptop.tail.test" else name, *details, **options)


def accept(loop, factory, listener, *details, real=BaseSelectorEventLoop._accept_connection):
    """As in asyncio/proactor_events.py, where any error in accepting closes the listener."""
    if not (FOLDER / "reset").exists():
        return real(loop, factory, listener, *details)
    (FOLDER / "reset").unlink()
    loop.remove_reader(listener)
    return listener.close()


def stop_serving(loop, listener, real=BaseSelectorEventLoop._stop_serving):
    if listener.fileno() != -1:  # Windows' loop does not mind one that is closed.
        real(loop, listener)


ifaddr.get_adapters, socket.getaddrinfo = adapters, look_up
BaseSelectorEventLoop._accept_connection, BaseSelectorEventLoop._stop_serving = accept, stop_serving
sys.modules["uvloop"] = None  # Windows has none.
