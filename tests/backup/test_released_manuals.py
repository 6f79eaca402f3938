"""A program that follows any release's manual keeps working."""

import json
import os
import pkgutil
import runpy
import subprocess
import sys

import pytest
from django.core.management import get_commands, load_command_class

from games.engine.record_reader import read_record
from games.engine.replay import verify
from tests.support.api import Program
from tests.support.environment import ROOT, wait_until
from tests.support.games import play_to_end, start_game
from tests.support.manuals import MANUALS, RELEASES, not_yet_pinned, pinned
from tests.support.staff import make_admin

QUICK_GAME = {"seats": 2, "rules": {"rounds_to_win": 1}}


@pytest.mark.parametrize("command", pinned("commands"))
def test_a_command_takes_its_flags(command):
    name, *arguments = command.split()
    parser = load_command_class(get_commands()[name], name).create_parser("trashed", name)
    assert parser.parse_known_args(arguments)[1] == []


@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
@pytest.mark.parametrize(("name", "value"), pinned("settings"), ids=[name for name, _ in pinned("settings")])
def test_a_setting_has_an_effect(name, value, monkeypatch, tmp_path):
    def load():
        return {key: each for key, each in runpy.run_module("trashed_site.settings").items() if key.isupper()}

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SECRET_KEY", "the-key-of-a-test-site-which-is-no-secret-to-anyone")
    default = load()
    assert load() == default
    monkeypatch.setenv(name, value)
    assert load() != default


def test_the_files_and_applications_are_there():
    assert [name for name in pinned("files") if not (ROOT / name).is_file()] == []
    assert [name for name in pinned("applications") if not pkgutil.resolve_name(name)] == []


def test_the_pages_open(client, ani):
    admin = make_admin("Olga")
    game = play_to_end(start_game(ani, admin))
    client.force_login(admin)
    answers = {page: client.get(page.format(id=game.id), follow=True).status_code for page in pinned("pages")}
    assert answers == dict.fromkeys(pinned("pages"), 200)


def test_the_sockets_send_the_game_and_healthz_has_its_fields(live_site, ani, ben):
    game, program = start_game(ani, ben), Program(ani, live_site.url)
    with program.http:
        expected, health = program.get(f"/games/{game.id}").json(), program.http.get("/healthz").json()
    assert {field for manual in MANUALS for field in manual.get("healthz", "").split()} <= health.keys()
    for address in pinned("sockets"):
        with program.socket(address.format(id=game.id)) as socket:
            message = json.loads(socket.recv(timeout=60))
        assert message == (expected if "{id}" in address else {"type": "game", "game": expected}), address


def fields_of(schema, models, path=""):
    """Every field and named value in an OpenAPI schema, as manual.toml writes them."""
    schema = models[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
    found = {path, *(f"{path}={value}" for value in [*schema.get("enum", []), schema.get("const")])}
    for inner in filter(None, [*schema.get("anyOf", []), *schema.get("allOf", []), schema.get("items")]):
        found |= fields_of(inner, models, path)
    for name, inner in schema.get("properties", {}).items():
        found |= fields_of(inner, models, f"{path}.{name}".lstrip("."))
    return found


@pytest.mark.parametrize(("call", "fields"), pinned("calls"), ids=[call for call, _ in pinned("calls")])
def test_a_call_has_its_fields(client, db, call, fields):
    """By the site's OpenAPI document, to which tests/api holds the real answers."""

    def in_body(part):
        schema = part.get("content", {}).get("application/json", {}).get("schema", {})
        return fields_of(schema, models)

    document = client.get("/api/v1/openapi.json").json()
    models, (method, path) = document["components"]["schemas"], call.split()
    described = document["paths"][f"/api/v1{path}"][method.lower()]
    takes = in_body(described.get("requestBody", {}))
    for parameter in described["parameters"]:
        takes |= fields_of(parameter["schema"], models, parameter["name"])
    (success,) = [answer for status, answer in described["responses"].items() if status.startswith("2")]
    assert set(fields.get("sends", "").split()) - takes == set()
    assert set(fields.get("gets", "").split()) - in_body(success) == set()


@pytest.mark.slow
@pytest.mark.parametrize("opponent", ["Easy", "a person"])
@pytest.mark.parametrize("release", sorted(folder.name for folder in RELEASES.glob("*/")))
def test_the_example_bot_plays_a_whole_game(live_site, ani, ben, tmp_path, release, opponent):
    def bot_has_printed_a_record():
        assert bot.poll() in (None, 0)
        for game in host.get("/games?turn=mine").json()["items"]:
            legal = game["state"]["legal"]
            host.move(game["id"], min(legal, key=lambda move: move in ("take", "discard")), game["version"])
        return output.read_bytes().endswith(b"\n")

    robot, host, output = Program(ani), Program(ben), tmp_path / "output"
    command = [sys.executable, RELEASES / release / "example_bot.txt", live_site.url, robot.token]
    if opponent == "Easy":
        robot.create(**QUICK_GAME, bots=["easy"])  # The first release's bot makes its own instead.
    else:
        command.append(host.create(**QUICK_GAME)["invite"])
    with (
        output.open("wb") as file,
        subprocess.Popen(command, stdout=file, env=os.environ | {"no_proxy": "127.0.0.1"}) as bot,
    ):
        try:
            wait_until(bot_has_printed_a_record, "the game to end", 240)
        finally:
            bot.kill()
    record = read_record(output.read_bytes())
    assert verify(record).ended_by == "win"
    assert "Ani" in [seat.name for seat in record.seats]


def test_a_new_release_is_told_what_it_has_to_pin(tmp_path):
    (tmp_path / "new.md").write_text(
        "Run `trashed serve --host H --loud` or `trashed tidy`.\n"
        "| `SITE_URL` | Old |\n| `TRASHED_COLOUR` | New |\n| `GET /me` | Old |\n| `GET /you` | New |\n"
    )
    assert not_yet_pinned(tmp_path) == ["GET /you", "TRASHED_COLOUR", "trashed serve --loud", "trashed tidy"]
