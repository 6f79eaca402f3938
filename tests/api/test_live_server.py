"""Programs against a running server, over HTTP and websockets."""

import json
import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier

import pytest
from django.core.management import call_command
from websockets.exceptions import ConnectionClosed, InvalidStatus

from accounts.models import ApiToken
from games import publishing
from games.actions import invitations
from games.api import answers
from games.api.socket import PlayerSocket
from games.engine.record_reader import read_record
from games.engine.replay import replay, verify
from games.engine.view import View
from games.models import Move
from tests.support.api import Program, refusal
from tests.support.docs import python_example
from tests.support.games import make_move, start_game


@pytest.fixture
def programs(live_site, ani, ben, cleo, dev):
    made = [Program(user, live_site.url) for user in (ani, ben, cleo, dev)]
    yield made
    for program in made:
        program.http.close()


def received(socket):
    return json.loads(socket.recv(timeout=60))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seats", "bots", "rules"),
    [
        (2, [], {}),
        (3, [], {"rounds_to_win": 1, "wilds": 2, "steal": "needed"}),
        (4, [], {"rounds_to_win": 1, "stops": 4, "trashed": 0}),
        (4, ["easy", "sharp"], {"rounds_to_win": 2, "rotate": True, "wilds": 8, "stops": 12, "trashed": 6}),
    ],
)
def test_programs_play_a_whole_game_and_its_record_holds(programs, seats, bots, rules, tmp_path, capsys):
    players = programs[: seats - len(bots)]
    game = players[-1].create(seats=seats, bots=bots, rules=rules, cut="host")
    invite, commitment = game["invite"], game["commitment"]
    for number, player in enumerate(players[:-1]):
        game = player.post(f"/invites/{invite}", {"cut": f"cut{number}"}).json()
    lot, seen = Random(0), {}
    while game["status"] == "playing":
        move = lot.choice([move for move in game["state"]["legal"] if move != "discard"])
        game = players[game["state"]["to_move"]].move(game["id"], move, game["version"]).json()
        seen[game["version"]] = game["state"]

    saved = tmp_path / "record.json"
    saved.write_bytes(players[0].get(f"/games/{game['id']}/record").content)
    call_command("verify", str(saved))
    assert capsys.readouterr().out.startswith(f"{saved}: ok")
    record = read_record(saved.read_bytes())
    assert (record.commitment, record.result.to_json()) == (commitment, game["result"])
    assert record.rules.to_json().items() >= rules.items()
    replayed = {step.number: View.of(step.state).to_json() for step in replay(record)}
    assert seen == {version: replayed[version] for version in seen}
    assert answers.Game(**game).model_dump(mode="json") == game
    assert answers.Record.model_validate_json(saved.read_bytes()).model_dump(mode="json") == record.to_json()


def test_twenty_copies_of_a_move_sent_at_once_apply_once(programs, ani, ben):
    game, together = start_game(ani, ben), Barrier(20)

    def send(_):
        together.wait()
        return programs[0].move(game.id, "draw", 0)

    with ThreadPoolExecutor(20) as pool:
        responses = list(pool.map(send, range(20)))
    assert Counter(response.status_code for response in responses) == {200: 1, 409: 19}
    assert {response.json().get("game", response.json())["version"] for response in responses} == {1}
    assert Move.objects.count() == 1


def test_an_oversized_body_is_refused(programs):
    assert refusal(programs[0].post("/games", {"seats": 2, "cut": "a" * 65_536})) == (413, "too_large")


@pytest.mark.parametrize("prefix", ["/api/v1", ""])
def test_the_socket_sends_the_game_on_connecting_and_after_each_change(programs, prefix):
    host, joiner, *_ = programs
    game = host.create(seats=2)
    path = f"/games/{game['id']}"
    with host.follow(game["id"], prefix) as socket:
        assert received(socket) == game
        socket.send("ignored")
        for change in (
            lambda: joiner.post(f"/invites/{game['invite']}"),
            lambda: joiner.move(game["id"], "draw", 0),
            lambda: joiner.post(f"{path}/resign"),
        ):
            change()
            assert received(socket) == host.get(path).json()


def test_the_socket_refuses_strangers_and_revoked_tokens(programs, ani, ben):
    game = start_game(ani, ben)
    with programs[0].follow(game.id) as socket:
        received(socket)
        ApiToken.objects.filter(user=ani).delete()
        make_move(game)
        with pytest.raises(ConnectionClosed, match="4403"):
            received(socket)
    for program, game_id in [(programs[0], game.id), (programs[2], game.id), (programs[1], "%00")]:
        with pytest.raises(InvalidStatus, match="403"):
            program.follow(game_id)


def test_an_oversized_socket_message_closes_it(programs, ani, ben):
    with programs[0].follow(start_game(ani, ben).id) as socket:
        received(socket)
        socket.send("x" * 4097)
        with pytest.raises(ConnectionClosed, match="1009"):
            received(socket)


def test_one_stream_brings_a_players_games_and_invitations(programs, ani, ben, cleo):
    mine, others, *_ = programs
    over, playing = start_game(ani, ben), start_game(ani, ben)
    others.post(f"/games/{over.id}/resign")
    with mine.socket("/api/v1/live") as socket:
        assert received(socket) == {"type": "game", "game": mine.get(f"/games/{playing.id}").json()}
        start_game(ben, cleo)
        make_move(playing)
        assert received(socket)["game"]["version"] == 1

        table = others.create(seats=2)
        invitations.invite_address(game_id=table["id"], sender=ben, address=ani.email)
        (invitation,) = mine.get("/invitations").json()["items"]
        assert received(socket) == {"type": "invitation", "invitation": invitation}
        joined = mine.post(f"/invites/{invitation['invite']}").json()
        assert received(socket)["game"] == joined
        others.post(f"/games/{playing.id}/resign")
        assert received(socket)["game"] == mine.get(f"/games/{playing.id}").json()

        ApiToken.objects.filter(user=ani).delete()
        others.post(f"/games/{table['id']}/resign")
        with pytest.raises(ConnectionClosed, match="4403"):
            received(socket)


def test_the_stream_finds_a_new_game_of_which_no_word_came(programs, monkeypatch, ani, ben):
    monkeypatch.setattr(PlayerSocket, "seconds_between_looks", 0.05)
    monkeypatch.setattr(publishing, "publish", lambda *_: None)
    with programs[0].socket("/api/v1/live") as socket:
        game = start_game(ani, ben)
        assert received(socket)["game"]["id"] == game.id


@pytest.mark.slow
def test_the_example_bot_accepts_invitations_and_plays_many_games(programs, ani, ben):
    robot, host, *_ = programs
    quick = {"seats": 2, "rules": {"rounds_to_win": 1}}
    robot.create(**quick, bots=["easy"])
    linked, asked = host.create(**quick), host.create(**quick)
    command = [sys.executable, "-c", python_example("programmers/api.md"), robot.url]
    env = os.environ | {"no_proxy": "127.0.0.1"}
    refused = subprocess.run([*command, "mistyped"], capture_output=True, env=env, timeout=60, check=False)
    assert (refused.returncode, b"unauthorized" in refused.stderr) == (1, True)
    link = f"{robot.url}/join/{linked['invite']}?lang=hy"
    with subprocess.Popen([*command, robot.token, link], stdout=subprocess.PIPE, env=env) as bot:
        try:
            assert verify(read_record(bot.stdout.readline())).ended_by == "win"
            invitations.invite_address(game_id=asked["id"], sender=ben, address=ani.email)
            for table in (linked, asked):
                with host.follow(table["id"]) as socket:
                    game = received(socket)
                    while not game["state"] or game["state"]["to_move"] not in (game["you"], None):
                        game = received(socket)
                host.post(f"/games/{table['id']}/resign")
                record = read_record(bot.stdout.readline())
                assert verify(record).winner == 0
                assert record.moves
                assert len(record.seats[0].cut) == 16
        finally:
            bot.kill()
