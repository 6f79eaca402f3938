import pytest
from django.test import Client

from accounts.models import ApiToken, User
from games.actions import lobby
from games.models import Game
from tests.support.api import Program, refusal
from tests.support.games import start_game

BROKEN = [b"{", b"seats=2", b"\xff\xfe\xfa", b"[" * 50_000, b'{"seats": ' + b"9" * 5000 + b"}", b"\0"]
NOT_OBJECTS = [b"[]", b"2", b'"seats"', b"true"]


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Basic YTpi", "Bearer \xff\0"])
def test_a_bad_token_is_refused_before_anything_else(db, header):
    response = Client().post("/api/v1/games", b"{", "application/json", headers={"Authorization": header})
    assert refusal(response) == (401, "unauthorized")
    assert response["WWW-Authenticate"] == "Bearer"


def test_a_session_a_revoked_token_and_a_banned_player_get_nothing(ani, ben, client):
    revoked, banned = Program(ani), Program(ben)
    ApiToken.objects.filter(user=ani).delete()
    User.objects.filter(pk=ben.pk).update(is_active=False)
    client.force_login(ani)
    for response in (client.get("/api/v1/games"), revoked.get("/games"), banned.get("/games")):
        assert refusal(response) == (401, "unauthorized")


@pytest.mark.parametrize(
    ("method", "path", "expected"),
    [
        ("GET", "/", (404, "not_found")),
        ("POST", "/nothing", (404, "not_found")),
        ("POST", "/games/", (404, "not_found")),
        ("GET", "/games/a%00b", (404, "not_found")),
        ("GET", "/games/%ed%a0%80", (404, "not_found")),
        ("POST", "/invites/unknown", (404, "not_found")),
        ("POST", "/invites/%00", (404, "not_found")),
        ("DELETE", "/games", (405, "method_not_allowed")),
        ("GET", "/games/x/moves", (405, "method_not_allowed")),
        ("POST", "/openapi.json", (405, "method_not_allowed")),
        ("GET", "/games?limit=0", (422, "invalid")),
        ("GET", "/games?limit=1001", (422, "invalid")),
        ("GET", "/games?offset=-1", (422, "invalid")),
        ("GET", "/games?status=%00", (422, "invalid")),
        pytest.param("GET", "/games?" + "a=1&" * 2000, (400, "malformed"), id="many parameters"),
    ],
)
def test_wrong_calls_get_json(ani, method, path, expected):
    assert refusal(Program(ani).call(method, path)) == expected


def test_a_wrong_method_is_told_the_right_ones(ani):
    assert Program(ani).call("PUT", "/games")["Allow"] == "GET, POST"


def test_every_body_must_be_a_json_object(ani, ben):
    game, program = start_game(ani, ben), Program(ani)
    for path in ("/games", f"/invites/{game.invite}", f"/games/{game.id}/moves"):
        assert {refusal(program.post(path, body)) for body in BROKEN} == {(400, "malformed")}
        assert {refusal(program.post(path, body)) for body in NOT_OBJECTS} == {(422, "invalid")}
    assert program.post("/games").json()["detail"] == "body: A JSON object is needed."


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        *(({"seats": value}, "seats") for value in (1, 5, "2", 2.0, True, None, 10**30, float("nan"))),
        *(({"turn_seconds": value}, "turn_seconds") for value in (9, 1_209_601, "60")),
        *(({"cut": value}, "cut") for value in ("a b", "a\n", "é", "\0", "\ud800", "a" * 65, 7)),
        ({"on_timeout": "pause"}, "on_timeout"),
        ({"bots": ["plain"]}, "bots.0"),
        ({"bots": "easy"}, "bots"),
        ({"bots": ["easy", "easy"]}, "body"),
        ({"rules": []}, "rules"),
        ({"rules": {"wild": 4}}, "rules.wild"),
        ({"rules": {"wilds": 0}}, "rules.wilds"),
        ({"rules": {"version": 2}}, "rules.version"),
        ({"rules": {"rounds_to_win": True}}, "rules.rounds_to_win"),
        ({"rules": {"rotate": 1}}, "rules.rotate"),
        ({"rules": {"steal": "\ud800"}}, "rules.steal"),
        ({"rules": {"\ud800": 1}}, "rules"),
        ({"turn_second": 60}, "turn_second"),
    ],
    ids=ascii,
)
def test_a_wrong_field_is_named_and_no_game_is_made(ani, fields, named):
    response = Program(ani).post("/games", {"seats": 2, **fields})
    assert refusal(response) == (422, "invalid")
    assert response.json()["detail"].startswith(f"{named}: ")
    assert not Game.objects.exists()


def test_a_move_needs_text_and_a_whole_number(ani, ben):
    game, program = start_game(ani, ben), Program(ani)
    for move, version in [
        ("draw", "0"),
        ("draw", False),
        ("draw", 0.0),
        ("draw", None),
        (7, 0),
        ("\ud800", 0),
    ]:
        assert program.move(game.id, move, version).status_code == 422


def test_a_fault_of_ours_is_json_and_is_logged(ani, monkeypatch, caplog):
    monkeypatch.setattr(lobby, "create_table", None)
    assert refusal(Program(ani).post("/games", {"seats": 2})) == (500, "server_error")
    assert "TypeError" in caplog.text


def test_errors_are_in_english_whatever_is_asked_for(ani):
    response = Program(ani).client.get("/api/v1/games/nosuchgame", headers={"Accept-Language": "hy"})
    assert response.json()["detail"].startswith("There is no such game")
