"""A browser's translator must leave names, codes and card numerals alone, on every page of the players."""

import re

import pytest
from bs4 import BeautifulSoup
from django.conf import settings
from django.template import engines
from django.test import Client

from accounts.models import SiteSettings, User
from accounts.names import as_is
from games.models import Circle, Club, Member, Seat
from tests.routes.rules import PAGES
from tests.routes.test_every_route import visit
from tests.routes.world import World
from tests.support.games import arrange, make_member, play_to_end, play_turn, start_game
from trashed_site.marking import Page

SAMPLE = re.compile(
    r"Xq\w+|Hovik|Zabelle|Winning Moves|\S+@\S+|https?://\S+|\b[A-Z\d]{4}[- ][A-Z\d]{4}\b|\w{32,}"
)
NOT_TRANSLATED = "[translate=no], script, textarea"


def unmarked(html):
    page = BeautifulSoup(html, "html.parser")
    for title in page.select(
        "title"
    ):  # It is marked whole or not at all, and always ends in the site's name.
        title.string = title.text.rpartition(" · ")[0]
    for element in page.select(NOT_TRANSLATED):
        element.extract()
    numerals = [text for card in page.select(".card") for text in card.stripped_strings if text.isdigit()]
    return SAMPLE.findall(page.get_text("\n")) + numerals + re.findall("[\u2068\u2069]", html)


def drawn(source, **context):
    return Page(engines["django"].from_string(source).template, engines["django"]).render(context)


def test_a_name_in_a_sentence_is_marked_and_stays_text():
    html = drawn(
        '<title>{{ s }}</title><a title="{{ s }}{{ s }}">{{ s }} {{ s }}<bdi>{{ s }}</bdi></a>',
        s=as_is("<bdi>"),
    )
    text = "&lt;bdi&gt;"
    name = f'<bdi translate="no">{text}</bdi>'
    assert html == f'<title translate="no">{text}</title><a title="{text}{text}">{name} {name}{name}</a>'


def test_the_walk_finds_what_is_not_marked():
    html = '<p>Xqa <bdi translate="no">Xqb</bdi><span class="card"><b>7</b></span> a@b.am</p>'
    assert unmarked(html) == ["Xqa", "a@b.am", "7"]


@pytest.mark.slow
def test_no_page_leaves_a_name_to_the_translator(db, client):
    world = World()
    for model in (SiteSettings, User, Seat, Circle, Club):
        for pk in model.objects.values_list("pk", flat=True):
            model.objects.filter(pk=pk).update(name=f"Xq{pk}")
    Member.objects.filter(is_child=True).update(child_name="Xqc")
    found, pages = {}, 0
    for role in ("host", "player", "member", "stranger", "watcher"):
        for route, rule in PAGES.items():
            games = (
                world.games
                if re.fullmatch(r"games/<game_id>/(replay/|fair-shuffle/)?", route)
                else [rule.game]
            )
            for game in games if role in rule.lets_in else ():
                response = visit(client, world.headers[role], world.path(route, game)).response
                if response.status_code != 405 and response["Content-Type"].startswith("text/html"):
                    pages += 1
                    found[route, role, game] = unmarked(response.text)
    assert pages > 200
    assert {where: names for where, names in found.items() if names} == {}


@pytest.mark.parametrize("language", [code for code, _name in settings.LANGUAGES])
def test_nor_does_a_game_from_a_steal_to_its_story(db, language):
    players = [make_member(name, language=language) for name in ("Xqa", "Xqb", "Xqc")]
    client = Client(headers={"Accept-Language": language})
    client.force_login(players[0])

    def check(game, *pages):
        for page in ("", *pages):
            html = client.get(game.get_absolute_url() + page).text
            assert '<bdi translate="no">Xqb</bdi>' in html
            assert unmarked(html) == []

    check(arrange(start_game(*players), "1 . .", "1 2 .", ". . 3", hand="T"))
    game = start_game(*players, seed=1)
    for _turn in range(4):
        check(game := play_turn(game))
    check(play_to_end(game), "replay/?move=20&peek", "fair-shuffle/")
    assert unmarked(client.get("/games/").text) == []
