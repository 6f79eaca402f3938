"""Everyone has a face, can pick another, and keeps it."""

import json
from importlib import import_module
from xml.etree import ElementTree

import pytest
from django.apps import apps

from accounts.faces import BOT_FACE, FORMER_FACE, Face
from accounts.guests import create_guest
from accounts.models import User
from games.actions import handovers, people
from games.actions.rematch import rematch
from games.engine.rules import PRESETS
from games.models import Game, Seat
from tests.clubs.steps import new_club, pupil
from tests.lobby.steps import CHOICES, browser, button, invite_url, press, soup, told, waiting_table
from tests.support.games import current, play_to_end, start_game

pytestmark = pytest.mark.django_db


def faces_at(table):
    return {seat.name: seat.face for seat in current(table).seats}


def test_every_face_has_a_small_drawing_of_its_own(settings):
    drawings = {path.stem: path.read_text() for path in (settings.BASE_DIR / "static/art/faces").iterdir()}
    assert set(drawings) == {*Face.values, BOT_FACE, FORMER_FACE}
    assert len(set(drawings.values())) == len(drawings)
    for drawing in drawings.values():
        assert (ElementTree.fromstring(drawing).get("viewBox"), len(drawing) < 1000) == ("0 0 48 48", True)


def test_people_who_arrive_together_all_differ():
    assert {create_guest("Mia").face for _ in Face} == set(Face.values)


def test_a_newcomer_is_unlike_the_table_even_when_its_face_is_the_next_in_turn():
    host, *_others = [create_guest("Mia") for _ in Face]
    table = waiting_table(host, seats=4, companions=["Kid", "Tot"])
    browser().post(invite_url(table), {"name": "Ben"})
    assert len(set(faces_at(table).values())) == 4


def test_faces_are_picked_with_each_name(client):
    kid = {"seats": 4, "player2": "companion", "name2": "Kid", "face2": "bee"}
    client.post("/new/", CHOICES | kid | {"name": "Ani", "face": "owl"})
    table = Game.objects.get()
    assert "pick one of these faces" in told(press(client, "add_companion", table, name="Tot", face="bot"))
    press(client, "add_companion", table, name="Tot", face="pig")
    browser().post(invite_url(table), {"name": "Ben", "face": "owl"})
    assert faces_at(table) == {"Ani": "owl", "Kid": "bee", "Tot": "pig", "Ben": "owl"}


def test_is_that_you_shows_the_namesake_and_keeps_the_pick(client):
    table = waiting_table(create_guest("Mia", face="cow"))
    page = soup(client.post(invite_url(table), {"name": "Mia", "face": "bee"}))
    assert page.select_one(".big-faces img")["src"].endswith("/cow.svg")
    assert page.select_one("[name=face][checked]")["value"] == "bee"


def test_a_new_face_shows_at_open_tables_and_a_new_name_keeps_it(ani, ben):
    people.change_face(user=ani, face="fox")
    game, client = start_game(ani, ben), browser(ani)
    client.post("/settings/name/", {"name": "Ani", "face": "koala"})
    assert current(game).revision > game.revision
    client.post("/settings/name/", {"name": "Anna"})
    assert faces_at(game)["Anna"] == "koala"


def test_a_pupil_picks_a_face_and_the_club_sees_it(ani):
    club = new_club(ani, ["Mia", "Leo"], deal=True)
    client = browser(pupil("Mia"))
    assert button(client.get("/settings/"), "Save")
    client.post("/settings/", {"face": "turtle", "name": "Boss"})
    assert pupil("Mia").face == "turtle"
    assert "pick one of these faces" in client.post("/settings/", {"face": "../mark"}).text
    for page in ("", "players/", "standings/", "cards/"):
        assert soup(browser(ani).get(f"/clubs/{club.id}/{page}")).select("main [src$='/turtle.svg']"), page


def test_a_companion_keeps_her_face_in_a_rematch_and_at_the_next_table(ani, ben):
    over = play_to_end(start_game(ben, ani, companions=["Kid"], faces={"Kid": "bee"}, rules=PRESETS["quick"]))
    assert faces_at(waiting_table(ani, seats=3, companions=["kid"]))["kid"] == "bee"
    waiting_table(ani, seats=3, companions=["Kid"], faces={"Kid": "pig"})
    assert faces_at(rematch(game_id=over.id, user=ani).table)["Kid"] == "bee"


def test_whoever_is_let_back_in_has_the_same_face(ani):
    mia = create_guest("Mia")
    start_game(mia, ani)
    assert handovers.hand_over(lost=mia, approver=ani).taker.face == mia.face


def test_faces_are_in_my_data_and_go_with_the_account(ani, ben):
    game = start_game(ben, ani, companions=["Kid"], faces={"Kid": "bee"}, bots=["easy"])
    data = json.loads(browser(ani).get("/settings/my-data/").getvalue())
    assert (data["account"]["face"], [seat["face"] for seat in data["seats"]]) == (
        ani.face,
        [ani.face, "bee"],
    )
    people.delete_account(user=ani)
    assert [seat.face for seat in current(game).seats] == [ben.face, FORMER_FACE, FORMER_FACE, BOT_FACE]
    assert not Seat.objects.exclude(face="").exists()


def test_an_upgrade_gives_a_family_different_faces(ani, ben):
    tables = [start_game(ben, ani, companions=["Kid", "Tot"]) for _ in range(2)]
    User.objects.update(face="fox")
    Seat.objects.update(face="")
    for migration in (
        "accounts.migrations.0011_faces_and_habits",
        "games.migrations.0019_faces_and_reactions",
    ):
        import_module(migration).deal_faces(apps, None)
    assert faces_at(tables[0]) == faces_at(tables[1])
    assert len(set(faces_at(tables[0]).values()) & set(Face.values)) == 4
