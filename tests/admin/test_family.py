"""The two ends of Set-up: the first phone that gets in, and the family's link."""

import pytest
from bs4 import BeautifulSoup
from django.test import Client
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from trashed_site import data_folder, environment
from trashed_site.admin.setup import family, saving
from trashed_site.server import network, other_devices, restart

HOME, PHONE, ASKING = "192.168.1.5", "192.168.1.23", "/admin/device-has-come/"


@pytest.fixture(autouse=True)
def start_at(changeable_settings, monkeypatch):
    def start(host, serving="everywhere"):
        monkeypatch.setenv(environment.LISTENING_AT, f"http://{host}:8000")
        monkeypatch.setenv(environment.SERVING, serving)
        restart.request()

    monkeypatch.setattr(network, "adapter_addresses", lambda: ["127.0.0.1", "::1", HOME, "fe80::5"])
    start(HOME)
    yield start
    other_devices._is_another_device.cache_clear()


@pytest.fixture
def item(as_admin):
    as_admin.defaults["HTTP_HOST"] = "localhost:8000"
    return lambda key: BeautifulSoup(as_admin.get("/admin/setup/").text, "html.parser").select_one(f"#{key}")


def visit_from(peer):
    assert Client(headers={"Host": f"{HOME}:8000"}, REMOTE_ADDR=peer).get("/").status_code == 200


def test_only_another_device_counts_and_only_for_that_address(item, as_admin, start_at):
    for own in ("127.0.0.1", HOME, f"::ffff:{HOME}", "::ffff:127.0.0.1", "fe80::5%eth0"):
        visit_from(own)
    assert "No other device has reached" in item("devices").text
    assert as_admin.get(ASKING).status_code == 204
    visit_from(PHONE)
    assert ("done" in item("devices")["class"], "firewall" in item("devices").text) == (True, False)
    assert "Another device has reached" in as_admin.get(ASKING).text
    start_at("10.0.0.5")
    assert "No other device has reached" in item("devices").text


def test_a_full_disk_stops_no_page(db, monkeypatch):
    def fail(name, text):
        raise OSError

    monkeypatch.setattr(data_folder, "write", fail)
    visit_from(PHONE)
    assert not other_devices.has_one_come()


@pytest.mark.parametrize(
    ("system", "cure"),
    [("win32", "Allow an app through Windows Firewall"), ("darwin", "incoming"), ("linux", "ufw allow")],
)
def test_each_system_gets_its_own_cure(item, monkeypatch, system, cure):
    monkeypatch.setattr(family, "sys", type("sys", (), {"platform": system}))
    assert (cure in item("devices").text, f"http://{HOME}:8000" in item("devices").text) == (True, True)


@pytest.mark.parametrize(
    ("host", "serving", "addresses", "cure"),
    [
        ("127.0.0.1", "here", [HOME], "start.cmd"),
        ("127.0.0.1", "everywhere", [], "on no network"),
        ("localhost", "everywhere", [HOME], "--home-address"),
    ],
)
def test_nobody_is_invited_to_localhost(item, start_at, monkeypatch, host, serving, addresses, cure):
    monkeypatch.setattr(network, "adapter_addresses", lambda: addresses)
    start_at(host, serving)
    assert (cure in item("devices").text, item("devices").svg) == (True, None)
    assert ("only on this computer" in item("invite").text, item("invite").select(".pill")) == (True, [])


@pytest.mark.parametrize("address", [f"http://{HOME}:8000", "https://cards.example.org"])
def test_an_admin_at_localhost_gets_a_link_for_the_familys_devices(item, as_admin, address):
    if is_public := address.startswith("https"):
        saving.save({"SITE_URL": address})
        restart.request()
    assert (item("devices") is None, "only on your home" not in item("invite").text) == (is_public,) * 2
    assert item("invite").find_next("section") is None
    assert item("invite").find("a", string="Invite your family")["href"] == "/circles/new/"
    circle = as_admin.post("/circles/new/", {"circle_name": "<b>Us</b>"}, follow=True)
    assert f'value="{address}/link/circle/' in circle.text
    assert item("invite").find("a", string="Invite your family")["href"] == circle.request["PATH_INFO"]
    assert "<b>Us</b>" in item("invite").text


def test_the_open_page_notices_a_phone_and_keeps_what_was_typed(live_site, new_page, as_admin, settings):
    settings.SITE_URL, page = f"http://{HOME}:8000", new_page()
    session = as_admin.cookies[settings.SESSION_COOKIE_NAME]
    page.context.add_cookies([{"name": session.key, "value": session.value, "url": live_site.url}])
    with page.expect_response(f"**{ASKING}"):
        page.goto("/admin/setup/#address")
    expect(page.get_by_label("Folder for backups")).to_be_hidden()
    page.get_by_label("Public address", exact=True).fill("cards.exam")
    assert_accessible(page)
    visit_from(PHONE)
    expect(page.locator("#devices.done")).to_contain_text("Another device has reached")
    expect(page.get_by_label("Public address", exact=True)).to_have_value("cards.exam")
