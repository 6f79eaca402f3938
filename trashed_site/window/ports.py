"""Choosing the port for a host who has named none."""

import socket
from contextlib import suppress

from trashed_site.environment import CannotStart
from trashed_site.server import network, serving

from .keyboard import Keyboard


def choose(host: str, keyboard: Keyboard) -> int:
    """A new site takes the first that is free. A used one keeps its own, which is in everyone's links."""
    last = serving.last()
    wanted = last.port if last else serving.USUAL_PORT
    free = next((port for port in range(wanted, min(wanted + 200, 65536)) if is_free(host, port)), wanted)
    if last and free != wanted:
        print(f"Another program is using Trashed's port, {wanted}.")
        if not keyboard.agrees(f"Move to {free} for good, and give everyone the new address?"):
            raise CannotStart("Close that program, or restart the computer. Then start Trashed again.")
    return free


def is_free(host: str, port: int) -> bool:
    # Windows and macOS would share the port with a program that has it on localhost only.
    with suppress(OSError), socket.create_connection(("localhost", port), timeout=0.3):
        return False
    with suppress(CannotStart), network.listen(host, port):
        return True
    return False
