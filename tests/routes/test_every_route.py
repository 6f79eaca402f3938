"""Walks every route as every kind of visitor, and holds each to its line in rules.py."""

import re
from dataclasses import dataclass, field
from http.cookies import SimpleCookie
from urllib.parse import urljoin, urlsplit

import pytest
from django.db import connection, transaction
from django.urls import URLResolver, get_resolver
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from games import api
from games.circles import sockets as circles
from games.clubs import sockets as clubs
from games.sockets import pages
from tests.routes.rules import ANYONE, RULES, SOCKETS
from tests.routes.world import PRIVATE_NAME, World

DOORS = ("/accounts/login/", "/accounts/signup/", "/admin/login/")
WRITE = re.compile(r'^(?:INSERT(?: OR \w+)? INTO|UPDATE|DELETE FROM) "?(\w+)')


def routes(patterns, prefix=""):
    for entry in patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield prefix + str(entry.pattern)


@dataclass
class Outcome:
    written: set = field(default_factory=set)
    response: object = None
    sent_to_sign_in: bool = False

    def note_writes(self, execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if (write := WRITE.match(sql)) and (sql.startswith("INSERT") or context["cursor"].rowcount):
            self.written.add(write[1])
        return result

    @property
    def changed_a_game(self):
        return any(table.startswith("games_") for table in self.written)

    @property
    def was_let_in(self):
        assert self.response.status_code < 500
        return not self.sent_to_sign_in and self.response.status_code not in (401, 403, 404, 410)


def visit(client, headers, path, post=None, *, stop_at=()):
    """Follows redirects, unless the first leads to a door in `stop_at`. Then undoes whatever was written."""
    client.cookies = SimpleCookie(headers.get("Cookie", ""))
    options = {"headers": {"Authorization": headers.get("Authorization", "")}}
    outcome = Outcome()
    with transaction.atomic(), connection.execute_wrapper(outcome.note_writes):
        if post is None:
            outcome.response = client.get(path, **options)
        elif path.startswith("/api/"):
            outcome.response = client.post(path, post, content_type="application/json", **options)
        else:
            outcome.response = client.post(path, post, **options)
        if "Location" in outcome.response:
            target = urljoin(path, outcome.response["Location"])
            outcome.sent_to_sign_in = urlsplit(target).path in stop_at
            if not outcome.sent_to_sign_in:
                outcome.response = client.get(target, follow=True, **options)
                outcome.sent_to_sign_in = outcome.response.request["PATH_INFO"] in DOORS
        transaction.set_rollback(True)
    return outcome


def closed_doors(client, headers):
    """The doors at which this visitor is asked to sign in. They need not be drawn again for every route."""
    return [door for door in DOORS if visit(client, headers, door).response.request["PATH_INFO"] in DOORS]


def faults_of(client, world, route, role, doors):
    rule, headers = RULES[route], world.headers[role]
    path, belongs = world.path(route, rule.game), role in rule.lets_in
    opened = answer = visit(client, headers, path, stop_at=doors)
    if opened.changed_a_game:
        yield "a GET changed a game"
    if "accounts_user" in opened.written:  # Signing in always notes the time there.
        yield "a GET signed someone in, or changed an account"
    takes_only_posts = opened.response.status_code == 405
    if takes_only_posts or not belongs or rule.post is not None:
        post = {
            k: v.format(**world.values) if isinstance(v, str) else v for k, v in (rule.post or {}).items()
        }
        posted = visit(client, headers, path, post, stop_at=doors)
        if posted.changed_a_game != (role in rule.changes):
            yield f"a POST wrote to {posted.written or 'nothing'}"
        elif not belongs and posted.written - {"django_session"}:
            yield f"a POST wrote to {posted.written}"
        answer = posted if takes_only_posts else opened
    if answer.was_let_in != belongs:
        yield f"{'turned away' if belongs else 'let in'} ({answer.response.status_code})"
    if not belongs and role != "player" and PRIVATE_NAME in answer.response.text:
        yield "the refusal names a player"


def test_every_route_has_a_rule():
    assert set(routes(get_resolver().url_patterns)) == set(RULES)
    sockets = [route for way_in in (pages, circles, clubs, api) for route in way_in.websocket_urlpatterns]
    assert set(routes(sockets)) == set(SOCKETS)


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_every_route_keeps_its_rule(db, client):
    world = World()
    assert set(world.headers) == ANYONE
    doors = {role: closed_doors(client, headers) for role, headers in world.headers.items()}
    faults = [
        f"/{route} as {role}: {fault}"
        for route in RULES
        for role in world.headers
        for fault in faults_of(client, world, route, role, doors[role])
    ]
    assert not faults, "\n".join(faults)


def test_every_socket_keeps_its_rule(live_site):
    def opens(route, headers, origin=live_site.url):
        address = live_site.url.replace("http", "ws") + world.path(route)
        try:
            with connect(
                address, origin=origin, additional_headers=headers, proxy=None, open_timeout=60
            ) as socket:
                return route == "api/v1/live" or bool(socket.recv(60))  # Silent for one with no games.
        except InvalidStatus:
            return False

    world = World()
    for route, lets_in in SOCKETS.items():
        assert {role for role, headers in world.headers.items() if opens(route, headers)} == lets_in, route
        assert not opens(route, world.headers["host"], origin="https://elsewhere.example"), route
