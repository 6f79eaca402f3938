"""The site watches its public address, which here is a proxy of the test's own on loopback."""

import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from games.actions import sweep
from games.models import Pulse
from tests.support.environment import free_port
from tests.support.games import current, start_game
from tests.support.staff import make_admin, text_of
from trashed_site.server import health, network, way_in

pytestmark = pytest.mark.django_db(transaction=True)


class Proxy(HTTPServer):
    """Passes requests on to the site, unless it has been given another `answer`."""

    answer, requests, hang = None, 0, None

    def __init__(self):
        super().__init__(("127.0.0.1", 0), PassOn)
        self.host = f"127.0.0.1:{self.server_port}"


class PassOn(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        if self.server.hang:
            self.server.hang()
        response = Client().get(self.path, headers={"Host": self.headers["Host"]})
        connection.close()
        status, headers, body = self.server.answer or (response.status_code, {}, response.content)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


BAD_GATEWAY = (502, {}, b"")


@pytest.fixture
def proxy(settings):
    with Proxy() as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        settings.SITE_URL = f"http://{server.host}"
        settings.SITE_URL_IS_SET = settings.TRASHED_ADDRESS_CHECK = True
        yield server
        server.shutdown()


@pytest.fixture
def run(clock, proxy, monkeypatch):
    """`run(seconds)` is the site at work. With `arriving`, a player comes by that host every five seconds."""
    monkeypatch.setattr(way_in, "time", SimpleNamespace(monotonic=lambda: timezone.now().timestamp()))
    monkeypatch.setattr(way_in.LastRequest, "seen", ("", 0.0))
    health.write_pulse()

    def run(seconds, *, arriving=""):
        for _ in range(seconds // 5):
            clock.shift(timedelta(seconds=5))
            if arriving:
                Client().get("/games/", headers={"Host": arriving})
            run.watch.look()
            health.write_pulse()
            sweep.enforce_deadlines()

    run.watch = way_in.WayIn()
    return run


@pytest.fixture
def start(ani, ben):
    return lambda: start_game(ani, ben, turn_seconds=30, on_timeout="forfeit")


@pytest.fixture
def told(client):
    """What `/healthz` says of the address, and whether the admin is warned."""
    client.force_login(make_admin("Olga"))
    return lambda: (
        client.get("/healthz").json()["address"],
        "cannot reach itself" in text_of(client.get("/admin/")),
    )


def is_lost(game):
    return current(game).status == "finished"


def test_a_deadline_is_enforced_at_once_while_the_way_is_open(run, start, told):
    run(10)
    game = start()
    run(25)
    assert not is_lost(game)
    run(5)
    assert (is_lost(game), told()) == (True, ("ok", False))


@pytest.mark.parametrize(
    "answer",
    [BAD_GATEWAY, (200, {}, b'{"proof": "of another site"}'), (302, {"Location": "/healthz/address"}, b"")],
    ids=["dead", "another site", "redirect"],
)
def test_losing_the_way_in_is_downtime(run, start, told, proxy, answer, caplog):
    run(5)
    game = start()
    run(10)
    proxy.answer = answer
    run(60)
    assert (is_lost(game), told()) == (False, ("down", True))
    assert caplog.text.count("cannot reach itself") == 1
    proxy.answer = None
    run(5)
    assert (current(game).deadline - timezone.now(), told()) == (timedelta(seconds=20), ("ok", False))
    assert caplog.text.count("reaches itself again") == 1


def test_a_check_that_is_answered_late_does_not_split_an_outage_in_two(run, start, proxy, clock):
    run(5)
    game = start()
    proxy.hang = lambda: clock.shift(timedelta(seconds=9))
    run(10)
    assert current(game).deadline - timezone.now() == timedelta(seconds=30)


def test_a_proof_from_before_the_clock_went_back_does_not_last(run, start, told, proxy):
    run(5)
    game = start()
    Pulse.objects.update(reached_at=timezone.now() + timedelta(days=3))
    proxy.answer = BAD_GATEWAY
    run(60)
    assert (is_lost(game), told()) == (False, ("down", True))


def test_a_failure_is_ignored_only_while_players_arrive_that_way(run, start, told, proxy):
    run(5)
    proxy.answer = BAD_GATEWAY
    game = start()
    run(30, arriving=proxy.host)
    assert (is_lost(game), told()) == (True, ("ok", False))
    game = start()
    run(60, arriving="localhost")
    assert (is_lost(game), told()) == (False, ("down", True))


def test_a_site_that_never_reaches_itself_keeps_its_clocks_running(run, start, told, proxy):
    proxy.answer = BAD_GATEWAY
    run(5, arriving=proxy.host)
    game = start()
    run(30)
    assert (is_lost(game), told()) == (True, ("unchecked", False))


@pytest.mark.parametrize("setting", ["SITE_URL", "TRASHED_ADDRESS_CHECK"])
def test_a_new_address_or_the_switch_ends_the_wait_with_the_time_given_back(
    run, start, told, proxy, settings, setting
):
    run(5)
    game = start()
    proxy.answer = BAD_GATEWAY
    run(60)
    setattr(settings, setting, setting == "SITE_URL" and f"http://127.0.0.1:{free_port()}")
    run.watch, asked = way_in.WayIn(), proxy.requests  # As after a restart.
    run(30)
    assert (is_lost(game), told()) == (False, ("unchecked", False))
    run(5)
    assert (is_lost(game), proxy.requests, Pulse.load().reached_at) == (True, asked, None)


def test_at_home_a_computer_with_no_network_is_down(run, start, told, settings, monkeypatch):
    settings.SITE_URL, settings.SITE_URL_IS_SET, settings.IS_ON_HOME_NETWORK = "http://localhost", False, True
    addresses = ["127.0.0.1", "172.17.0.1", "100.101.102.103", "192.168.1.20"]
    monkeypatch.setattr(network, "adapter_addresses", lambda: addresses)
    run.watch = way_in.WayIn()
    run(5)
    game = start()
    addresses.pop()
    run(60, arriving="localhost")
    assert (is_lost(game), told()) == (False, ("down", True))
    addresses.append("10.0.0.7")
    run(5)
    assert (current(game).deadline - timezone.now(), told()) == (timedelta(seconds=30), ("ok", False))


def test_a_site_that_started_before_the_wifi_is_down_until_it_restarts(run, told, settings, monkeypatch):
    settings.SITE_URL, settings.SITE_URL_IS_SET, settings.IS_ON_HOME_NETWORK = "http://localhost", False, True
    addresses = ["192.168.1.20"]
    monkeypatch.setattr(network, "adapter_addresses", lambda: addresses)
    run.watch = way_in.WayIn()
    run(5)
    addresses.clear()
    run.watch = way_in.WayIn()
    run(60)
    addresses.append("192.168.1.20")
    run(5)
    assert told() == ("down", True)
    run.watch = way_in.WayIn()
    run(5)
    assert told() == ("ok", False)
