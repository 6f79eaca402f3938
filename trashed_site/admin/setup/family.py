"""The first and the last item of the checklist. They save nothing, so they are no steps."""

import sys
from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from accounts.models import User
from games.circles.queries.circles import circles_of
from trashed_site.server import network, other_devices

from .boot import script
from .step import State


def devices() -> State | None:
    if not other_devices.is_watched():
        return None
    if other_devices.has_one_come():
        return State(True, f"Another device has reached the site at {settings.SITE_URL}.")
    if not other_devices.links_stay_here():
        return State(False, "No other device has reached the site at this address yet.")
    if settings.IS_ON_HOME_NETWORK and not network.is_on_a_network():
        return State(False, "This computer is on no network. Check its Wi-Fi or cable.")
    if settings.IS_ON_HOME_NETWORK:
        cure = "Start it with this computer’s address as “--home-address”, or give it a public address below."
    elif script().is_file():
        cure = "Stop it, and start it with start.cmd on Windows, start.command on a Mac, or “--host 0.0.0.0”."
    else:
        cure = "Start it with “--host 0.0.0.0”, or give it a public address below."
    return State(False, f"No other device can open {settings.SITE_URL}. {cure}")


def context(admin: User) -> dict[str, object]:
    return {
        "devices": devices(),
        "links_stay_here": other_devices.links_stay_here(),
        "is_at_home": not settings.SITE_URL_IS_SET,
        "address": settings.SITE_URL,
        "system": sys.platform,
        "circle": circles_of(admin).first(),
    }


def device_has_come(request: HttpRequest) -> HttpResponse:
    """For the open page, which asks until it gets the item to put in place of its own."""
    if not request.user.is_superuser:
        raise PermissionDenied
    if not (other_devices.is_watched() and other_devices.has_one_come()):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return TemplateResponse(request, "admin/setup/devices.html", {"devices": devices()})
