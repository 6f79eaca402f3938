"""Watching the way in. While it is down, players cannot move, so their clocks must not run."""

import logging
import time
from datetime import timedelta
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from accounts.models import Service
from games.models import Game, Pulse

from . import network
from .address_check import AddressFault, check_address
from .outside import WayFromOutside
from .types import View

logger = logging.getLogger(__name__)

# Well within the shortest outage, so that a slow answer is not taken for one.
PROOF_LASTS = timedelta(seconds=8)
SECONDS_BETWEEN_TRIES = 3
SECONDS_UNTIL_FIRST_REACHED = 30
HOME_NETWORK = "the home network"  # Watched in place of an address, as the site's own may change there.


class LastRequest:
    """The way in by which a request last came, and when, by `time.monotonic`."""

    seen = ("", 0.0)


class LastCheck:
    """What this process's checks have shown of a name that leads straight to this computer."""

    stayed_inside = False
    has_gone_outside = False


def watched() -> str:
    """The way in that clocks depend on, if any."""
    if not settings.TRASHED_ADDRESS_CHECK:
        return ""
    if settings.IS_ON_HOME_NETWORK:
        return HOME_NETWORK
    return settings.SITE_URL if settings.SITE_URL_IS_SET else ""


def note_requests(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if _proves_the_way_in(request):
            LastRequest.seen = (watched(), time.monotonic())
        return get_response(request)

    return middleware


def _proves_the_way_in(request: HttpRequest) -> bool:
    """A page that is open on this very computer goes on working when nobody else gets in."""
    if request.headers.get("Host", "").lower() != urlsplit(settings.SITE_URL).netloc:
        return False
    if not (settings.IS_ON_HOME_NETWORK or LastCheck.has_gone_outside):
        return True
    try:
        visitor = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return False
    return not visitor.is_loopback if settings.IS_ON_HOME_NETWORK else visitor.is_global


def count_last_request() -> None:
    """A player who gets in proves as much as the check does, even while the check fails or hangs."""
    address, moment = LastRequest.seen
    at = timezone.now() - timedelta(seconds=time.monotonic() - moment)
    # Looking first spares a write for a request that has been counted.
    older = Pulse.objects.filter(address=address, reached_at__lt=at - timedelta(milliseconds=100))
    if address and older.exists():
        older.update(reached_at=at)


class WayIn:
    """Keeps `Pulse.reached_at` at the last moment when the way in worked. Clocks count no further."""

    def __init__(self) -> None:
        self.address, self.next_try = watched(), 0.0
        self.from_outside = WayFromOutside(self.address)
        # Then links lead to this computer alone, until `serve` has restarted at an address of the network.
        self.began_offline = self.address == HOME_NETWORK and not network.is_on_a_network()
        LastCheck.stayed_inside, LastCheck.has_gone_outside = False, bool(self.from_outside.proven)

    def look(self) -> None:
        """Ask the address if that is needed, and note what is known. Call it about once a second."""
        close_old_connections()
        address, pulse = self.address, Pulse.load()
        if pulse.address and pulse.address != address:
            Service.ADDRESS.note_success()
            Pulse.objects.update(address="", reached_at=None)
        elif (
            address and time.monotonic() >= self.next_try and (_needs_proof(pulse) or Service.ADDRESS.fault())
        ):
            self.ask(was_reached=bool(pulse.address))

    def ask(self, *, was_reached: bool) -> None:
        try:
            self.check()
        except AddressFault as fault:
            wait = SECONDS_BETWEEN_TRIES if was_reached else SECONDS_UNTIL_FIRST_REACHED
            self.next_try = time.monotonic() + wait
            if Pulse.load().way_in_is_down(timezone.now()):
                if not Service.ADDRESS.fault():
                    logger.warning("The site cannot reach itself, so the clocks wait. %s", fault)
                Service.ADDRESS.note_failure(str(fault))
        else:
            if Service.ADDRESS.fault():
                logger.warning("The site reaches itself again, and the clocks get the lost time back.")
            Service.ADDRESS.note_success()
            # Not the time of asking: a tunnel that froze and answers late was down in between.
            Pulse.objects.update(address=self.address, reached_at=timezone.now())

    def check(self) -> None:
        if self.address != HOME_NETWORK:
            LastCheck.stayed_inside = not check_address(self.address, self.from_outside)
            LastCheck.has_gone_outside = bool(self.from_outside.proven)
        elif self.began_offline or not network.is_on_a_network():
            raise AddressFault("This computer is on no network. Check its Wi-Fi or cable.")


def _needs_proof(pulse: Pulse) -> bool:
    """Whether the last proof is getting old, or a deadline has passed since and waits for a new one."""
    now = timezone.now()
    if pulse.reached_at is None or now - pulse.reached_at > PROOF_LASTS:
        return True
    passed_since = Game.objects.due_by(now).filter(due_at__gt=pulse.reached_at)
    return not pulse.clocks_paused and passed_since.exists()
