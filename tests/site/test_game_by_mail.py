"""A whole game by mail, from the wheel, under each way to run the site. Chat runs beside it."""

import re
from contextlib import ExitStack

import httpx
import pytest
from bs4 import BeautifulSoup

from tests.faults.players import Game, make_players
from tests.support.chat import Discord, Telegram
from tests.support.cluster import OUR_COMMANDS, STOCK_COMMANDS, Part, SiteOfParts, start_all
from tests.support.environment import free_port, wait_until
from tests.support.services import Redis
from tests.support.smtp import text_of
from tests.support.table import NEXT_MOVE

pytestmark = pytest.mark.process

SHORTEST_TURN = 10
WON_IN_FIVE_TURNS = 197  # A seed. Each turn waits up to two seconds for its mail.


class ThreeParts(SiteOfParts):
    """One web process, one worker and beat, on PostgreSQL and a Redis that speaks TLS."""

    def __init__(self, commands, folder, cleanup, **settings):
        redis, port = cleanup.enter_context(Redis(tls=True)), free_port()
        self.folder, self.url = folder, f"http://127.0.0.1:{port}"
        settings |= {
            "SITE_URL": self.url,
            "SECRET_KEY": "the key of a test",
            "REDIS_URL": f"{redis.url}?ssl_ca_certs={redis.certificate}",
            "TRASHED_DATA_DIR": folder,
        }
        self.migrate(settings)
        self.parts = [Part(self, name, commands[name], port if name == "web" else None) for name in commands]
        start_all(self.parts, cleanup)


@pytest.fixture
def chats():
    with Telegram(holds_polls=True) as telegram, Discord() as discord:
        yield telegram, discord


@pytest.fixture(params=[None, OUR_COMMANDS, STOCK_COMMANDS], ids=["serve", "our commands", "stock commands"])
def site(request, smtp, chats, serve, tmp_path):
    telegram, discord = chats
    settings = {"EMAIL_URL": smtp.url, "TRASHED_MAIL_DELAY": 0, "TRASHED_CHAT_HOSTS": discord.host}
    settings |= {"TRASHED_TELEGRAM_URL": telegram.url, "TRASHED_TELEGRAM_TOKEN": telegram.token}
    if request.param is None:
        yield serve(**settings)
        return
    settings["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    with ExitStack() as cleanup:
        parts = ThreeParts(request.param, tmp_path, cleanup, **settings)
        yield parts
        print(parts.output)


def take_turn_through(link):
    """Open a mailed link in a browser with no cookies, and press the main button until the turn is over."""
    with httpx.Client(trust_env=False, timeout=60, follow_redirects=True) as browser:
        answer, presses = browser.get(link), 0
        while (page := BeautifulSoup(answer.raise_for_status().text, "html.parser")).select("#table.my-turn"):
            form, button = page.select_one("#play"), page.select_one(NEXT_MOVE)
            fields = {field["name"]: field["value"] for field in [*form.select("input[name][value]"), button]}
            answer = browser.post(answer.url.join(form["action"]), data=fields)
            presses += 1
    assert presses


def play_by_mail(game, smtp):
    """Take each turn through the link of a new mail, and return the links."""
    used, read = [], dict.fromkeys(game.players, 0)

    def new_link():
        mails = smtp.find(to=game.mover.address)[read[game.mover] :]
        links = [link for mail in mails for link in re.findall(r"http\S+/link/seat/\S+", text_of(mail))]
        return links and links[-1]

    while not game.is_over:
        used.append(wait_until(new_link, "the turn's mail"))
        read[game.mover] = len(smtp.find(to=game.mover.address))
        take_turn_through(used[-1])
        game.latest = game.mover.call("GET", game.path).json()
    return used


def test_a_whole_game_by_mail_and_a_deadline(site, smtp, chats):
    telegram, discord = chats
    ani, ben, cleo, dan = make_players(site, 4)
    site.sql(f"UPDATE accounts_user SET chat_app = 'discord', chat_address = '{discord.address()}'")
    timed = Game(cleo, dan, turn_seconds=SHORTEST_TURN)
    game = Game(ani, ben, turn_seconds=None, seed=WON_IN_FIVE_TURNS)

    links = play_by_mail(game, smtp)

    record = game.record()
    assert record["result"]["ended_by"] == "win"
    assert {move["by"] for move in record["moves"]} == {"player"}
    game.check_socket()
    wait_until(timed.has_a_move, "the deadline")
    assert timed.record()["moves"][0]["by"] == "timeout"
    wait_until(lambda: discord.messages, "a turn in Discord")
    telegram.say(7, "/start")
    wait_until(lambda: telegram.messages, "the bot's reply")
    assert (len(telegram.messages), telegram.most_polls) == (1, 1)
    game.closed.set()
    timed.closed.set()

    with httpx.Client(base_url=site.url, trust_env=False, timeout=60) as browser:
        assert browser.get("/healthz").json()["sweep"] == "ok"
        front = browser.get("/", headers={"Accept-Language": "hy"}).text
        assert "Play now" not in front
        stylesheet = browser.get(re.search(r"/static/\S+\.\w{12}\.css", front)[0])
        assert stylesheet.headers["Content-Encoding"] == "br"
    assert links
    assert not any(link.split("/")[-2] in site.output for link in links)
    assert telegram.token not in site.output
    assert "Traceback" not in site.output
