"""From an empty data folder to a turn mail over https, with only the printed link and the Set-up page."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.caddy import Caddy
from tests.support.installed import installed
from tests.support.post import html_of
from tests.support.serve import Serve
from tests.support.services import missing_programs
from tests.support.strict_smtp import StrictSmtpServer
from tests.support.table import click_turn, is_my_turn, wait_for_version

pytestmark = pytest.mark.process


@pytest.fixture
def parts(tmp_path):
    if lacking := missing_programs(Caddy):
        pytest.skip(lacking)
    site = Serve(tmp_path, trashed=installed("trashed"), TRASHED_MAIL_DELAY=0, no_proxy="*")
    with StrictSmtpServer(tmp_path) as smtp, Caddy(site.port) as caddy:
        # These stand in for the public authorities.
        site.environment.update(
            SSL_CERT_FILE=str(smtp.certificate), REQUESTS_CA_BUNDLE=str(caddy.certificate)
        )
        try:
            yield site.start(), smtp, caddy
        finally:
            site.stop()
            print(site.output, caddy.output)


def save(page, step, expected):
    section = page.locator(f"#{step}")
    section.get_by_role("button", name="Test and save").click()
    expect(section).to_contain_text(expected, timeout=60_000)  # The site restarts meanwhile.


def test_a_family_gets_online(parts, new_page):
    site, smtp, caddy = parts
    mum, gran, new_phone = (new_page(ignore_https_errors=True) for _ in range(3))
    mum.goto(re.search(r"http\S+/link/admin/\S+", site.output)[0])
    mum.get_by_label("Your name").fill("Mum")
    mum.get_by_label("Your email address").fill("mum@example.com")
    mum.get_by_role("button", name="Make me the admin").click()
    expect(mum.get_by_role("heading", name="Set-up")).to_be_visible()
    assert_accessible(mum)

    # Gran is a guest from before the site had a public address.
    gran.goto(f"{site.url}/new/")
    gran.get_by_label("Your name").fill("Gran")
    gran.get_by_text("Rules and clock").click()
    gran.locator("label:has([name=play_ahead][value=False])").click()  # So that each turn is played by hand.
    gran.get_by_role("button", name="Make the table").click()
    invite = gran.get_by_label("Invite link").input_value()

    mum.get_by_text("Let in family who live elsewhere").click()
    mum.get_by_label("Public address", exact=True).fill(caddy.url)
    save(mum, "address", f"Saved. This site answers at {caddy.url}")
    mum.get_by_text("Have the site send mail").click()
    mum.get_by_label("Mail service").select_option("Another server")
    mum.get_by_label("Address that sends").fill(smtp.user)
    mum.get_by_label("App password").fill(smtp.password)
    mum.get_by_text("For another server").click()
    mum.get_by_label("Server", exact=True).fill("127.0.0.1")
    mum.get_by_label("Port").fill(str(smtp.port))
    save(mum, "mail", "Saved. 127.0.0.1 took a test mail")
    mum.locator("#backups summary").click()
    save(mum, "backups", "A backup was made")
    expect(mum.locator(".step.done")).to_have_count(4)

    gran.reload()
    gran.get_by_role("link", name="We play at another address").click()
    assert_accessible(gran)
    gran.get_by_role("button", name="Go there as Gran").click()
    with gran.expect_websocket(lambda socket: socket.url.startswith("wss://")):
        gran.get_by_role("button", name="Continue as Gran").click()
    expect(gran.get_by_label("Invite link")).to_have_value(invite.replace(site.url, caddy.url))
    cookies = gran.context.cookies(caddy.url)
    assert [cookie["secure"] for cookie in cookies if cookie["name"].endswith("_session")] == [True]

    # Mum joins over loopback, which still works, and leaves before her turn.
    site.seed_waiting_tables(7)
    mum.goto(invite)
    mum.locator("[name=cut]").evaluate("field => field.value = 'seeded'")
    mum.get_by_role("button", name="Join the game").click()
    wait_for_version(mum, 0)
    wait_for_version(gran, 0)
    if is_my_turn(mum):
        click_turn(mum)
        expect(gran.locator("#finish")).to_be_visible()
    mum.close()
    click_turn(gran)

    new_phone.set_content(html_of(smtp.wait_for(to="mum@", subject="your turn")))
    new_phone.get_by_role("link", name="Play now").click()
    new_phone.wait_for_url(f"{caddy.url}/games/*/")
    click_turn(new_phone)

    assert site.run("adduser", "Ani").startswith(f"{caddy.url}/link/")
    site.stop()
    assert httpx.get(f"{caddy.url}/link/seat/plum", verify=False, trust_env=False).status_code == 503
    caddy.stop()
    assert "plum" not in site.output + caddy.output
    assert "Traceback" not in site.output
