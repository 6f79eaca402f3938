"""A public name that the computer resolves to itself, as with Tailscale Funnel. All of it is on loopback."""

import json
import re
import ssl
import subprocess
import threading
from contextlib import ExitStack
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

from tests.faults.players import Game, make_players
from tests.support.environment import free_port, wait_until
from tests.support.laptop import OWN_NAME, Laptop
from tests.support.serve import Serve, submit

pytestmark = pytest.mark.process

INSIDE, RELAY = "127.0.0.1", "127.0.0.2"


class StandIn(ThreadingHTTPServer):
    """Answers with `answer(request)`, and hangs up while it `is_away`."""

    def __init__(self, address, answer, tls=None):
        super().__init__(address, Answering)
        self.answer, self.is_away, self.asked = answer, False, []
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=[0.01]).start()

    def __exit__(self, *error):
        self.shutdown()
        super().__exit__(*error)


class Answering(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if not self.server.is_away:
            status, body = self.server.answer(self)
            self.send_response(status)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)


def resolve(request):
    assert request.headers["Accept"] == "application/dns-json"
    records = [{"type": 5, "data": "relay.tail.test."}, {"type": 1, "data": RELAY}]
    return 200, json.dumps({"Status": 0, "Answer": records}).encode()


@pytest.fixture
def funnel(tmp_path):
    """A site that has not started, with its `resolver`, its `relay` outside and `tailscale` beside it."""
    certify = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 30 "
        f"-subj /CN={OWN_NAME} -addext subjectAltName=DNS:{OWN_NAME} -keyout key.pem -out name.pem"
    )
    subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "name.pem", tmp_path / "key.pem")

    def pass_on(request):
        headers = {"Host": request.headers["Host"], "X-Forwarded-Proto": "https"}
        answer = httpx.get(site.url + request.path, headers=headers, trust_env=False)
        return answer.status_code, answer.content

    port = free_port()
    with ExitStack() as stack:
        resolver = stack.enter_context(StandIn((INSIDE, 0), resolve))
        site = Serve(
            tmp_path,
            SITE_URL=f"https://{OWN_NAME}:{port}",
            TRASHED_ADDRESS_CHECK="on",
            TRASHED_RESOLVER=f"http://{INSIDE}:{resolver.server_port}/dns-query",
            REQUESTS_CA_BUNDLE=tmp_path / "name.pem",
            **Laptop(tmp_path).environment,
        )
        site.resolver, site.host = resolver, f"{OWN_NAME}:{port}"
        site.tailscale, site.relay = (
            stack.enter_context(StandIn((address, port), pass_on, tls)) for address in (INSIDE, RELAY)
        )
        yield site
        site.stop()
        print(site.output)


def address_state(site):
    """Asked by a page that is open on the computer itself, at the public address."""
    from_itself = {"Host": site.host, "X-Forwarded-Proto": "https", "X-Forwarded-For": "100.101.102.103"}
    assert httpx.get(f"{site.url}/rules/", headers=from_itself, trust_env=False).status_code == 200
    return httpx.get(f"{site.url}/healthz", trust_env=False).json()["address"]


def pulse(site, column):
    moment = site.sql(f"SELECT {column} FROM games_pulse")[0][0]
    return moment and datetime.fromisoformat(f"{moment}Z")


def test_a_dead_home_connection_is_downtime_also_after_a_restart(funnel):
    funnel.start()
    wait_until(lambda: address_state(funnel) == "ok", "the first check")
    assert funnel.resolver.asked == [f"/dns-query?name={OWN_NAME}&type=A"]
    assert (bool(funnel.relay.asked), funnel.tailscale.asked) == (True, [])

    players = make_players(funnel, 2)
    funnel.relay.is_away = funnel.resolver.is_away = True
    game = Game(*players, turn_seconds=10)
    deadline = datetime.fromisoformat(game.latest["deadline"])
    funnel.restart()
    wait_until(lambda: address_state(funnel) == "down" and pulse(funnel, "sweep_at") > deadline, "the outage")
    assert game.mover.call("GET", game.path).json()["version"] == game.latest["version"]
    wait_until(lambda: "check the internet connection" in funnel.output, "the cause in the log")

    funnel.relay.is_away = False  # The resolver's silence alone is no outage.
    wait_until(lambda: pulse(funnel, "counted_until") > deadline, "the clocks to run again")
    assert address_state(funnel) == "ok"
    assert datetime.fromisoformat(game.mover.call("GET", game.path).json()["deadline"]) > deadline
    game.closed.set()


@pytest.mark.parametrize("silent", ["resolver", "relay"])
def test_a_way_that_has_never_worked_is_unchecked_and_clocks_run(funnel, silent):
    getattr(funnel, silent).is_away = True
    funnel.start()
    wait_until(lambda: funnel.tailscale.asked and pulse(funnel, "reached_at"), "the check from inside")
    assert getattr(funnel, silent).asked
    assert address_state(funnel) == "unchecked"
    with httpx.Client(trust_env=False, timeout=60) as browser:
        link = re.search(r"/link/admin/\S+", funnel.output)[0]
        submit(browser, funnel.url + link, name="Mum", email="mum@example.com")
        assert "has not been reached from outside" in browser.get(f"{funnel.url}/admin/setup/").text
    wait_until(lambda: pulse(funnel, "counted_until") == pulse(funnel, "reached_at"), "the clocks to run")
