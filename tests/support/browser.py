from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.test import Client

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 800}
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# Tests ask for refusals and cut connections on purpose. Server errors and missing files are caught by status.
EXPECTED_NOISE = ("Failed to load resource", "WebSocket connection to")


def sign_in(page, user):
    """Give the page's browser a session on `live_site`."""
    client = Client()
    client.force_login(user)
    session = client.cookies[settings.SESSION_COOKIE_NAME]
    page.context.add_cookies([{"name": session.key, "value": session.value, "url": settings.SITE_URL}])


def assert_accessible(page):
    page.wait_for_load_state()  # Text can be found before the styles have come.
    results = Axe().run(page, options={"runOnly": WCAG, "resultTypes": ["violations"]})
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"


def note_problems(context, problems):
    """Collect script errors, CSP violations, server errors and missing static files."""

    def on_console(message):
        if message.type == "error" and not message.text.startswith(EXPECTED_NOISE):
            problems.append(message.text)

    def on_response(response):
        if response.status == 500 or (response.status == 404 and "/static/" in response.url):
            problems.append(f"{response.status} for {response.url}")

    context.on("console", on_console)
    context.on("response", on_response)
    context.on("weberror", lambda failure: problems.append(str(failure.error)))
