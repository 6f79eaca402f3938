"""What a program needs to be a regular: whose turn it is, invitations and rematches."""

import pytest

from games.actions import invitations
from games.api import answers
from games.models import Game
from games.queries.invitations import asked_to
from tests.support.api import Program, refusal
from tests.support.games import current, start_game


def invited(host, guest):
    table = Program(host).create(seats=2, turn_seconds=600)
    invitations.invite_address(game_id=table["id"], sender=host, address=guest.email)
    return table


def test_a_program_learns_who_it_is_and_which_games_wait(ani, ben):
    program, mine = Program(ani), start_game(ani, ben)
    start_game(ben, ani)
    program.post(f"/games/{start_game(ani, ben).id}/resign")
    assert program.get("/me").json() == {"name": "Ani", "waiting": 1}
    waiting = program.get("/games?turn=mine").json()
    assert ([game["id"] for game in waiting["items"]], waiting["count"]) == ([mine.id], 1)
    assert refusal(program.get("/games?turn=yours")) == (422, "invalid")


def test_an_invitation_is_listed_until_it_is_accepted(ani, ben, cleo):
    program, table = Program(ben), invited(ani, ben)
    listed = program.get("/invitations").json()
    assert answers.InvitationList(**listed).model_dump(mode="json") == listed
    (item,) = listed["items"]
    assert (item["invite"], item["host"], item["turn_seconds"]) == (table["invite"], "Ani", 600)
    assert program.get(f"/invitations?offset={10**30}").json() == {"items": [], "count": 1}
    assert Program(cleo).get("/invitations").json() == {"items": [], "count": 0}
    assert program.post(f"/invites/{item['invite']}").json()["status"] == "playing"
    assert program.get("/invitations").json()["count"] == 0


def test_only_the_invited_can_decline_and_the_host_sees_it(ani, ben, cleo):
    program, table = Program(ben), invited(ani, ben)
    path = f"/invitations/{table['invite']}"
    assert refusal(Program(cleo).call("DELETE", path)) == (404, "not_found")
    assert [program.call("DELETE", path).status_code for _ in range(2)] == [204, 204]
    assert [asked.declined for asked in asked_to(current(Game(id=table["id"])))] == [True]
    assert program.get("/invitations").json()["count"] == 0


@pytest.mark.parametrize("body", [b"", {"cut": "abc"}])
def test_a_rematch_invites_the_others_and_is_made_once(ani, ben, cleo, body):
    first, second, old = Program(ani), Program(ben), start_game(ani, ben)
    path = f"/games/{old.id}/rematch"
    assert first.post(path, body).status_code == 409
    first.post(f"/games/{old.id}/resign")
    assert refusal(Program(cleo).post(path, body)) == (404, "not_found")
    game = first.post(path, body).json()
    assert first.post(path, body).json() == game
    (invitation,) = second.get("/invitations").json()["items"]
    assert (invitation["invite"], invitation["rematch_of"]) == (game["invite"], old.id)
    assert invitation["companions"] == []
    joined = second.post(path, body).json()
    assert (joined["id"], joined["status"]) == (game["id"], "playing")
