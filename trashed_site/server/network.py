"""Where the site listens, and the addresses that people use for it."""

import errno
import logging
import os
import socket
import time
from ipaddress import ip_address, ip_network

import ifaddr

from trashed_site import data_folder, environment
from trashed_site.environment import CannotStart, bracketed, host_of, parse_site_url

from . import restart

logger = logging.getLogger(__name__)

EVERYWHERE = ("0.0.0.0", "::")
TAILSCALE = ip_network("100.64.0.0/10")
SECONDS_BETWEEN_LOOKS = 1


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
        )
    except (OSError, TypeError, ValueError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise CannotStart(f"Port {port} is already in use. Choose another with --port.") from None
        raise CannotStart(f"Cannot listen on --host {host} --port {port}: {error}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def free_port(host: str) -> int:
    with listen(host, 0) as listener:
        return int(listener.getsockname()[1])


def adapter_addresses() -> list[str]:
    """Every IPv4 and IPv6 address that this computer has now."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    return [ip if isinstance(ip, str) else ip[0] for ip in found]


def _ipv4_addresses() -> list[str]:
    found = map(ip_address, adapter_addresses())
    return [str(ip) for ip in found if ip.version == 4 and not ip.is_loopback and not ip.is_link_local]


def _is_virtual(ip: str) -> bool:
    """A computer is number 1 only on a network that it made itself, as for Docker or a virtual machine."""
    return ip.endswith(".1") or ip_address(ip) in TAILSCALE


def is_on_a_network() -> bool:
    return not all(map(_is_virtual, _ipv4_addresses()))


def addresses(host: str, port: int, home_address: str | None = None) -> list[str]:
    """The addresses that lead to this port now. The first is the site's own, unless SITE_URL is set."""
    hosts = [host]
    if host in EVERYWHERE:
        # Cookies belong to an address, so of two that are as good, the one in use is kept.
        in_use, machine = data_folder.read(data_folder.ADDRESS), socket.gethostname().lower()
        likeliest_first = sorted(
            _ipv4_addresses(),
            key=lambda ip: (
                _is_virtual(ip),
                not ip.startswith("192.168."),
                not ip.startswith("10."),
                ip != host_of(in_use),
            ),
        )
        hosts = [*likeliest_first, "127.0.0.1", machine, f"{machine}.local"]
    first, *others = [*filter(None, [home_address]), *(f"http://{bracketed(name)}:{port}" for name in hosts)]
    try:
        return [parse_site_url(first), *others]
    except ValueError:
        raise CannotStart(f"Cannot listen on --host {host}: it is no address or name.") from None


def restart_at_a_new_address(host: str, port: int, home_address: str | None) -> None:
    """Wait for the computer to get another address. Losing the network changes nothing: it may come back."""
    before = os.environ[environment.LISTENING_AT].split()
    while True:
        time.sleep(SECONDS_BETWEEN_LOOKS)
        try:
            now = addresses(host, port, home_address)
            if set(now) - set(before) or (now[0] != before[0] and is_on_a_network()):
                break
        except OSError as error:
            logger.warning("This computer's addresses cannot be read: %s", error)
    logger.info("This computer has a new address. Restarting.")
    restart.request()
