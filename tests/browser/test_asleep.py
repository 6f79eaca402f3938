"""Our own page stands in while the site cannot be reached, and is never in the way while it can."""

import json
import socket
import threading
from contextlib import contextmanager
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.middleware.csrf import CsrfViewMiddleware
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, sign_in
from tests.support.environment import wait_until
from tests.support.games import start_game
from trashed_site import release
from trashed_site.server import damage

ASLEEP = "The site is asleep, or you are offline"
STORED = """async () => {
  const cache = await caches.open("asleep");
  const read = async (request) => [request.url, await (await cache.match(request))?.text()];
  return Object.fromEntries(await Promise.all((await cache.keys()).map(read)));
}"""


def stored_once_kept(page, language="en"):
    def stored():
        files = page.evaluate(STORED)
        pages = [address for address in files if "/asleep/" in address]
        return len(pages) == 1 and f"lang={language}" in pages[0] and files

    return wait_until(stored, "the page to be stored")


@pytest.fixture
def page(live_site, new_page, ani):
    """Of a player who has been here before."""
    page = new_page(service_workers="allow")
    sign_in(page, ani)
    page.goto("/games/")
    stored_once_kept(page)
    return page


@pytest.fixture
def on_request(monkeypatch):
    """`on_request(listener)` shows it each request that is about to reach a view."""

    def listen(listener):
        def process_request(self, request, usual=CsrfViewMiddleware.process_request):
            listener(request)
            return usual(self, request)

        monkeypatch.setattr(CsrfViewMiddleware, "process_request", process_request)

    return listen


@contextmanager
def tunnel_that_answers(status, port):
    class Tunnel(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(status)

        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_error(status)

    with ThreadingHTTPServer(("127.0.0.1", port), Tunnel) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield
        finally:
            server.shutdown()


def test_it_shows_while_the_site_is_off_and_then_opens_what_was_asked_for(live_site, page, ani, ben):
    game = start_game(ani, ben)
    address = f"{live_site.url}/games/{game.id}/?from=mail#main"
    live_site.stop()

    page.goto(address)
    expect(page.locator("h1")).to_have_text(ASLEEP)
    expect(page.locator("main")).to_have_css("display", "flex")
    expect(page.locator("#again")).to_have_css("font-weight", "900")
    assert_accessible(page)

    live_site.start()
    expect(page.locator("#table")).to_be_visible()
    assert page.url == address


def test_it_speaks_the_chosen_language_and_keeps_nothing_private(live_site, page, ani, ben):
    game = start_game(ani, ben)
    page.goto(f"/games/{game.id}/")
    page.goto("/rules/?secret=abc")
    page.locator("footer [name=language][value=hy]").click()
    expect(page.locator("html")).to_have_attribute("lang", "hy")

    stored = stored_once_kept(page, "hy")
    assert all("/static/" in address or "/asleep/" in address for address in stored)
    everything = json.dumps(stored)
    secrets = [
        "Ani",
        game.id,
        "csrf",
        "abc",
        *(c["value"] for c in page.context.cookies() if len(c["value"]) > 9),
    ]
    assert [secret for secret in secrets if secret in everything] == []

    live_site.stop()
    page.goto("/")
    expect(page.locator("html:has(#again)")).to_have_attribute("lang", "hy")


def test_a_tunnels_error_is_sleep_but_a_form_is_never_answered_for(live_site, page, on_request):
    page.goto("/rules/")
    live_site.stop()
    with tunnel_that_answers(502, live_site.port):
        page.locator("footer [name=language][value=hy]").click()
        expect(page.locator("h1")).to_have_text("Error response")
    for status in (502, 503, 504, 530):  # deploy/nginx.conf says 503, and Cloudflare's tunnel 530.
        with tunnel_that_answers(status, live_site.port):
            page.goto(f"/rules/?{status}")
            expect(page.locator("h1")).to_have_text(ASLEEP)

    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 3600"))
    page.reload()  # With its timers stopped, only the button leads on.
    methods = []
    on_request(lambda request: methods.append(request.method))
    live_site.start()
    page.get_by_role("link", name="Try again").click()
    expect(page.locator("h1")).to_have_text("How to play")
    assert set(methods) == {"GET"}


def test_a_connection_that_hangs_is_sleep(live_site, page):
    live_site.stop()
    with socket.create_server(("127.0.0.1", live_site.port)):
        page.goto("/games/", wait_until="domcontentloaded")
        expect(page.locator("h1")).to_have_text(ASLEEP)


def test_the_sites_own_errors_and_slow_pages_show(page, on_request, monkeypatch):
    assert page.goto("/nowhere/").status == 404
    with monkeypatch.context() as patch:
        patch.setattr(damage.Damage, "found", "is damaged")
        assert page.goto("/games/").status == 503
        expect(page.locator("h1")).to_have_text("The site needs mending")

    has_asked, answer = threading.Event(), release.answer
    monkeypatch.setattr(release, "answer", lambda: has_asked.set() or answer())
    on_request(lambda request: request.path == "/rules/" and has_asked.wait(30))
    page.goto("/rules/")
    expect(page.locator("h1")).to_have_text("How to play")
    assert has_asked.is_set()


def test_a_healthy_site_is_asked_once_and_as_without_a_worker(page, on_request, clock, ani, ben):
    seen = []

    def note(request):
        if (
            request.headers.get("Sec-Fetch-Dest") in ("document", "empty")
            and "html" in request.headers["Accept"]
        ):
            seen.append((request.method, request.path, "Cache-Control" in request.headers))

    on_request(note)
    assert page.goto("/rules/").from_service_worker
    page.reload()  # By its header the site knows that no person did this.
    with page.expect_navigation():
        page.locator("footer [name=language][value=hy]").click()
    assert [(method, path) for method, path, _ in seen] == [
        ("GET", "/rules/"),
        ("GET", "/rules/"),
        ("POST", "/language/"),
        ("GET", "/rules/"),
    ]
    assert [is_automatic for *_, is_automatic in seen[:2]] == [False, True]


def test_downloads_work(page, ani):
    page.goto("/settings/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    assert download.value.suggested_filename == "my-trashed-data.json"
    assert "Ani" in json.dumps(json.loads(download.value.path().read_text()))


def test_the_countdown_still_goes_by_the_sites_clock(clock, page, ani, ben):
    game = start_game(ani, ben, turn_seconds=3600)
    clock.shift(timedelta(seconds=30))
    # The page alone must tell the time, without the help of an update.
    page.add_init_script("addEventListener('heard', (event) => event.stopImmediatePropagation())")
    as_in_firefox = "Object.defineProperty(PerformanceResourceTiming.prototype, 'transferSize', { value: 0 })"
    page.add_init_script(as_in_firefox)
    assert page.goto(f"/games/{game.id}/").from_service_worker
    countdown = page.locator("#table [data-time-left]")
    countdown.evaluate("(time) => (time.textContent = 'not yet counted')")
    expect(countdown).to_have_text("59 min left")
