import pytest
from bs4 import BeautifulSoup
from django.template.loader import render_to_string
from django.test import Client

from accounts.models import SiteSettings
from tests.support.games import start_game

pytestmark = pytest.mark.django_db


def offers(client):
    page = BeautifulSoup(client.get("/").content, "html.parser")
    return [button.text for button in page.select(".start .big")]


@pytest.mark.parametrize(
    ("choices", "offered"),
    [
        ({}, ["Start a circle", "Play now"]),
        ({"guests": False}, ["Make an account", "Sign in"]),
        ({"open_signup": False}, ["Sign in"]),
    ],
)
def test_the_front_page_offers_a_stranger_only_what_will_work(client, choices, offered):
    SiteSettings.objects.create(pk=1, **choices)
    assert offers(client) == offered


def test_a_member_can_play_on_a_closed_site(client, ani):
    SiteSettings.objects.create(pk=1, guests=False, open_signup=False)
    client.force_login(ani)
    assert offers(client) == ["Start a circle", "Play now"]


def test_someone_with_games_is_sent_to_them(client, ani, ben):
    start_game(ani, ben)
    client.force_login(ani)
    assert client.get("/", follow=True).resolver_match.url_name == "my_games"


@pytest.mark.parametrize("printed", [True, False])
def test_mail_is_promised_only_by_a_site_that_sends_it(client, settings, printed):
    settings.MAIL_IS_PRINTED = printed
    page = client.get("/").text
    assert ("no reminders by email" in page, "We can email you" in page) == (printed, not printed)


def test_the_operators_name_and_banner_stay_text(client):
    SiteSettings.objects.create(pk=1, name='<b>"Cans"</b>', banner="<i>Back at 5</i> & more")
    page = BeautifulSoup(client.get("/rules/").content, "html.parser")
    assert page.title.text == 'How to play · <b>"Cans"</b>'
    assert page.select_one('[property="og:site_name"]')["content"] == '<b>"Cans"</b>'
    assert page.select_one(".banner").text == "<i>Back at 5</i> & more"


def test_the_rules_mark_our_rulings_and_give_the_engines_ranges(client):
    page = BeautifulSoup(client.get("/rules/").content, "html.parser")
    assert len(page.select(".ruling")) == 6
    assert page.find("dt", string="Wild cards").find_next("dd").text == "Usually 4, or from 2 to 8."


@pytest.mark.parametrize("status", [400, 403, 404, 413, 429, 500, 503])
def test_an_error_page_needs_no_request_and_no_database(status, django_assert_num_queries):
    with django_assert_num_queries(0):
        page = BeautifulSoup(render_to_string(f"{status}.html"), "html.parser")
    assert page.h1.text in page.title.text
    assert page.select_one("main a.primary")["href"] == "/"


def test_django_uses_our_error_pages():
    client = Client(enforce_csrf_checks=True)
    assert "Nothing in this can" in client.get("/nowhere/").text
    assert "That page got too old" in client.post("/rules/").text
