"""Noticing that another device on the home network has reached the site, as a firewall may keep all out.

The note is in the data folder and names the address, so a new computer or network has to show it again.
"""

from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from trashed_site import data_folder
from trashed_site.environment import host_of

from . import network
from .types import View


def links_stay_here() -> bool:
    """Whether the site's links would work on no other device."""
    host = host_of(settings.SITE_URL)
    return host in settings.LOOPBACK or host.startswith("127.")


def is_watched() -> bool:
    """Behind a proxy or a tunnel, this computer's own browser looks like any other."""
    return settings.IS_ONE_PROCESS and not settings.SITE_URL_IS_SET


def has_one_come() -> bool:
    return not links_stay_here() and data_folder.read(data_folder.REACHED_AT) == settings.SITE_URL


def note_other_devices(get_response: View) -> View:
    noted = ""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        nonlocal noted
        if noted != settings.SITE_URL and is_watched() and not links_stay_here():
            with suppress(OSError, ValueError):  # A full disk stops no page.
                if _is_another_device(request.META.get("REMOTE_ADDR", "")):
                    if not has_one_come():
                        data_folder.write(data_folder.REACHED_AT, settings.SITE_URL)
                    noted = settings.SITE_URL
        return get_response(request)

    return middleware


@lru_cache(maxsize=32)
def _is_another_device(peer: str) -> bool:
    """This computer's own browser comes from its address on the network, when it opens that address."""
    address = ip_address(peer.removeprefix("::ffff:").partition("%")[0])
    return not address.is_loopback and address not in map(ip_address, network.adapter_addresses())
