"""Hidden cards stay hidden.

One game is played twice, with another secret and other cards wherever nobody has looked.

Everything that the site gives out must be the same both times, apart from the commitment.
"""

import re
from contextlib import ExitStack
from datetime import UTC, datetime
from itertools import count
from random import Random

import pytest
from django.core.cache import cache
from django.core.management import call_command
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from websockets.sync.client import connect

from games.actions import lobby, sharing
from games.engine import play as engine
from games.engine.bots import plain
from games.engine.state import State
from games.models import Game, Move, keys
from games.queries.access import Visitor
from games.queries.passes import seat_pass
from tests.support.api import Program
from tests.support.games import current, make_member, start_game
from tests.support.hidden import with_other_hidden_cards
from tests.support.post import Post, html_of
from tests.support.smtp import text_of

SEED = 0
TURNS = 6
LISTS = re.compile(r"home|my_games|my_record|download_data|api:list_games|admin:(index|\w+_changelist)")
CSRF_TOKEN = re.compile(r"(?<![a-zA-Z0-9])(?=[a-z0-9]*[A-Z])[a-zA-Z0-9]{64}(?![a-zA-Z0-9])")


def routes(resolver=None, namespace=""):
    """The name and parameters of every route, so that a new page is checked without anyone listing it."""
    for route in (resolver or get_resolver()).url_patterns:
        if isinstance(route, URLResolver):
            yield from routes(route, f"{route.namespace}:" if route.namespace else namespace)
        elif route.name:
            yield namespace + route.name, list(route.pattern.regex.groupindex)


def addresses(game):
    known = {"game_id": game.id, "id": game.id, "invite": game.invite}
    for name, parameters in routes():
        if name.startswith("admin:") and parameters == ["object_id"]:
            yield reverse(name, args=[game.id if name.startswith("admin:games_game_") else 1])
        elif LISTS.fullmatch(name) or (parameters and set(parameters) <= set(known)):
            yield reverse(name, kwargs={parameter: known[parameter] for parameter in parameters})


class Run:
    """Plays the game on an empty site, and notes all that comes out."""

    def __init__(self, site, post, seed):
        self.site, self.post, self.seen = site, post, {}
        people = [make_member(name, access_key=name, face="fox") for name in ("Ani", "Ben")]
        admin = make_member("Admin", access_key="Admin", face="owl", is_staff=True, is_superuser=True)
        self.game = start_game(*people, bots=["sharp"], seed=seed)
        self.waiting = lobby.create_table(host=people[0], setup=lobby.Setup(seat_count=2)).table
        Game.objects.filter(pk=self.waiting.id).update(secret=f"{seed:064}")
        sharing.set_watching(game_id=self.game.id, visitor=Visitor(people[1].pk), allowed=True)
        self.programs = [Program(user) for user in (*people, admin)]
        for program, user in zip(self.programs, (*people, admin), strict=True):
            program.client = Client(headers=program.headers)  # One that needs no CSRF token.
            program.client.force_login(user)
        self.play()
        self.read_mail()
        self.read_pages()
        row = Game.objects.get(pk=self.game.id)
        self.state = State.from_json(row.state, row.house_rules)

    def note(self, what, text):
        for table in (self.game, current(self.waiting)):
            text = text.replace(table.commitment, "COMMITMENT").replace(table.commitment[:8], "COMMITMENT")
        self.seen[what] = CSRF_TOKEN.sub("CSRF", text)

    def play(self):
        """Ani plays through the API and Ben on the page, each with a socket open."""
        game, (ani, ben, _) = self.game, self.programs
        sockets_at = self.site.url.replace("http", "ws", 1)
        cookie = "; ".join(f"{name}={morsel.value}" for name, morsel in ben.client.cookies.items())
        with ExitStack() as stack:
            sockets = {
                path: stack.enter_context(connect(sockets_at + path, additional_headers=headers, proxy=None))
                for path, headers in {
                    f"/api/v1/games/{game.id}/live": ani.headers,
                    f"/games/{game.id}/socket": {"Cookie": cookie, "Origin": self.site.url},
                    "/games/socket": {"Cookie": cookie, "Origin": self.site.url},
                }.items()
            }
            while True:
                for path, socket in sockets.items():
                    self.note(f"socket {path} at {game.version}", socket.recv(timeout=60))
                if game.view.turn > TURNS:
                    return
                move = str(plain(game.view, Random(game.version)))
                for attempt in ("steal 3 10", move, move):  # Illegal, played, stale.
                    if game.view.to_move == 0:
                        answer = ani.move(game.id, attempt, game.version)
                    else:
                        form = {"do": attempt, "version": game.version}
                        answer = ben.client.post(
                            reverse("play", args=[game.id]), form, HTTP_HX_REQUEST="true"
                        )
                    self.note(f"answer {answer.status_code} to {attempt} at {game.version}", answer.text)
                game = current(game)

    def read_mail(self):
        """The turn, its reminder, and then a missed deadline with the next player's turn."""
        waits = [{"minutes": 3}, {"hours": 19}, {"hours": 6}, {"minutes": 3}]
        for number, message in enumerate(message for wait in waits for message in self.post.after(**wait)):
            self.note(f"mail {number}", "\n".join([message["Subject"], text_of(message), html_of(message)]))

    def read_pages(self):
        row = Game.objects.get(pk=self.game.id)
        clients = dict(zip(["ani", "ben", "admin"], (each.client for each in self.programs), strict=True))
        clients["watcher"] = Client()
        clients["watcher"].get(reverse("watch", args=[row.watch_key]))
        mailed = reverse("seat_link", args=[seat_pass(row.seats.get(index=row.to_move))])
        for address in dict.fromkeys([mailed, *addresses(self.game), *addresses(self.waiting)]):
            for who, client in clients.items():
                if (who == "admin") == address.startswith("/admin/"):
                    answer = client.get(address, follow=True)
                    self.note(f"page {address} for {who}: {answer.status_code}", answer.getvalue().decode())


def other_deck(deck, ending):
    """`deck`, with other cards in the places that are still hidden at `ending`."""
    other = with_other_hidden_cards(ending)
    slots = [slot for layout in other.layouts for slot in layout]
    laid_out = [dealt if slot.face_up else slot.card for dealt, slot in zip(deck, slots, strict=False)]
    return (*laid_out, *deck[len(slots) : -len(other.draw_pile)], *other.draw_pile)


@pytest.mark.slow
def test_games_that_differ_only_in_hidden_cards_look_the_same(live_site, smtp, time_machine, monkeypatch):
    def run(seed):
        call_command("flush", interactive=False)
        cache.clear()
        time_machine.move_to(datetime(2027, 1, 4, 12, tzinfo=UTC), tick=False)
        numbers = count()
        monkeypatch.setattr(keys, "get_random_string", lambda length, _: f"{next(numbers):x>{length}}")
        return Run(live_site, Post(smtp, time_machine), seed)

    first = run(SEED)
    deck = engine.shuffled(first.state.rules.deck(), first.state.key, 0)
    monkeypatch.setattr(engine, "shuffled", lambda *_: other_deck(deck, first.state))
    second = run(SEED + 1)

    assert first.state.shuffles == 1
    assert first.state.key != second.state.key
    assert first.state.layouts != second.state.layouts
    assert first.state.draw_pile[0] != second.state.draw_pile[0]
    assert {move.move.split()[0] for move in Move.objects.all()} == {"draw", "take", "place", "steal"}
    assert set(Move.objects.values_list("by", flat=True)) == {"player", "bot", "timeout"}
    game_id = first.game.id
    assert {
        "mail 2",
        f"page /games/{game_id}/ for watcher: 200",
        f"page /games/{game_id}/replay/ for ben: 200",
        f"page /api/v1/games/{game_id}/record for ani: 200",
        f"page /admin/games/game/{game_id}/change/ for admin: 200",
    } <= set(first.seen)

    assert list(first.seen) == list(second.seen)
    assert [what for what, text in first.seen.items() if text != second.seen[what]] == []
