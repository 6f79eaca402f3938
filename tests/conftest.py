import gc
import os
import shutil
from datetime import UTC, datetime

import pytest
from django.core.cache import cache
from django.utils import timezone, translation

from tests.support.serve import Serve
from tests.support.services import Postgres, Redis, missing_programs
from tests.support.smtp import SmtpServer

pytest_plugins = ["tests.support.games", "tests.support.machine", "tests.support.restarts"]

# Playwright runs an event loop in the test's thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"


def pytest_configure(config):
    config.addinivalue_line(
        "markers", "quick: run by a plain scripts/test (set unless it is slow or browser)"
    )


def add_markers(item):
    if "chromium" in item.fixturenames:
        item.add_marker("browser")
    if {"db", "transactional_db"} & set(item.fixturenames) or item.get_closest_marker("django_db"):
        item.add_marker("database")
    if "serve" in item.fixturenames and "db" not in item.fixturenames:
        item.add_marker("process")
    if any(map(item.get_closest_marker, ["process", "cluster"])):
        item.add_marker("slow")
    if any(map(item.get_closest_marker, ["browser", "slow"])):
        item.add_marker("no_cover")  # Tracing would add minutes to these.
    else:
        item.add_marker("quick")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        add_markers(item)
    yield
    if hasattr(config, "workerinput"):
        # The longest first, so that no worker is left running one of them alone at the end.
        kinds = ["cluster", "slow", "browser"]
        items.sort(key=lambda item: [not item.get_closest_marker(kind) for kind in kinds])


def pytest_collection_finish():
    """Keep the garbage collector from going through every imported library again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") == "true" and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"Nothing may be skipped in CI. {report.longrepr[2]}"
    return report


def started(service):
    if lacking := missing_programs(service):
        pytest.skip(lacking)
    with service() as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    """A throwaway PostgreSQL. `postgres.new_database()` gives the URL of an empty database."""
    yield from started(Postgres)


@pytest.fixture
def redis_server():
    yield from started(Redis)


@pytest.fixture(autouse=True)
def _nothing_left_over():
    yield
    cache.clear()
    translation.deactivate()
    timezone.deactivate()


@pytest.fixture
def clock(time_machine):
    """Time stands still at noon on a Monday until a test shifts it."""
    time_machine.move_to(datetime(2027, 1, 4, 12, tzinfo=UTC), tick=False)
    return time_machine


@pytest.fixture
def smtp(settings):
    """A real SMTP server, which this process's mail goes to. Give `smtp.url` to other processes."""
    server = SmtpServer()
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    yield server
    server.stop()


@pytest.fixture
def live_site(transactional_db, settings):
    from tests.support.live import LiveSite

    site = LiveSite()
    settings.SITE_URL = site.url
    yield site
    site.stop()


@pytest.fixture
def serve(tmp_path_factory):
    """`serve(*options, **settings)` starts a real `trashed serve`."""
    sites = []

    def start(*options, **settings):
        sites.append(Serve(tmp_path_factory.mktemp("serve"), **settings))
        return sites[-1].start(*options)

    yield start
    for site in sites:
        site.stop()
        print(site.output)


@pytest.fixture(scope="module")
def chromium():
    """For one module only: while Playwright runs, `async_to_sync` cannot be used in this thread."""
    from playwright.sync_api import expect, sync_playwright

    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    path = next(found, None) or pytest.skip("Install Chromium (apt install chromium) to run browser tests.")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture
def new_page(chromium, request):
    """`new_page(**options)` opens a browser with no cookies. The options are those of `new_context`."""
    from tests.support.browser import PHONE, note_problems

    contexts, problems = [], []
    defaults = {"viewport": PHONE, "locale": "en-GB", "timezone_id": "UTC", "reduced_motion": "reduce"}
    defaults["service_workers"] = "block"  # Playwright cannot route or cut off what a worker fetches.
    if "live_site" in request.fixturenames:
        defaults["base_url"] = request.getfixturevalue("live_site").url

    def open_page(**options):
        contexts.append(chromium.new_context(**defaults | options))
        note_problems(contexts[-1], problems)
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []
