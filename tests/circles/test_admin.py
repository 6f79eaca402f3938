"""Circles for the operator, and in backups and a player's own data."""

import json

import pytest
from django.contrib.admin.models import LogEntry
from django.core.management import call_command

from accounts.models import User
from games.circles.actions import members
from games.circles.tasks import sweep_circles
from games.models import Circle, Game, Member, Notice, Pairing, Tally
from tests.circles.deals import begin, games_of, quiet_circle, win
from tests.lobby.steps import browser
from tests.support.circles import make_child
from tests.support.staff import make_admin, make_moderator

LIST = "/admin/games/circle/"


@pytest.fixture
def circle(ani, ben):
    circle = quiet_circle(ani, ben, name="<i>Hakobyans</i>")
    make_child(circle, ben)
    return begin(circle)


@pytest.fixture
def admin(db):
    return browser(make_admin("Olga"))


def test_a_circle_is_found_by_its_name_its_people_or_a_link_but_its_key_cannot_be_spelled_out(
    admin, circle, cleo
):
    quiet_circle(cleo, id="anotherone", name="Others")
    links = [f"https://cards.example/circles/{circle.id}/", f"/link/circle/{circle.invite}/"]
    for text in ["hakob", "ben@example.com", "Lilit", circle.id[:5], *links]:
        assert list(admin.get(LIST, {"q": text}).context["cl"].result_list) == [circle], text
    assert not admin.get(LIST, {"q": circle.invite[:12]}).context["cl"].result_list
    assert admin.get(LIST, {"key__startswith": "a"}).status_code == 400
    for page in (admin.get(LIST), admin.get(f"{LIST}{circle.id}/change/")):
        assert "&lt;i&gt;Hakobyans" in page.text
        assert "Lilit" in page.text
        assert circle.key not in page.text


def test_a_moderator_pauses_and_resumes_and_only_an_admin_deletes(admin, circle):
    moderator = browser(make_moderator("Mo"))
    for action, paused in [("pause", True), ("resume", False)]:
        moderator.post(f"{LIST}{circle.id}/{action}/")
        assert Circle.objects.get().paused == paused
    assert moderator.post(f"{LIST}{circle.id}/delete/").status_code == 403
    assert "The circle is deleted." in admin.post(f"{LIST}{circle.id}/delete/", follow=True).text
    assert (Circle.objects.count(), Pairing.objects.count(), Game.objects.unfinished().count()) == (0, 0, 2)
    assert [entry.object_repr for entry in LogEntry.objects.all()] == [f"Circle {circle.id}"] * 3


def test_a_circle_that_is_set_aside_is_shown(admin, circle):
    Circle.objects.update(set_aside_for="KeyError in dealing.py, line 1")
    assert "Circles that cannot deal, after an error: 1." in admin.get("/admin/").text
    assert circle.id in admin.get(LIST, {"condition": "set-aside"}).text
    assert "KeyError in dealing.py" in admin.get(f"{LIST}{circle.id}/change/").text


def test_a_circles_notice_is_listed_and_previewed(admin, circle, cleo):
    members.join(invite=circle.invite, user=cleo)
    notice = Notice.objects.get(kind="joined", reader__name="Ani")
    assert notice in admin.get("/admin/games/notice/", {"q": "Ani"}).context["cl"].result_list
    assert "Welcome, Cleo!" in admin.get(f"/admin/games/notice/{notice.pk}/change/").text


def test_my_data_has_my_own_and_my_childs_place_but_not_the_link(clock, circle, ben):
    game = games_of(circle).filter(seats__name="Lilit").first()
    win(game, "Lilit")
    sweep_circles()
    text = browser(ben).get("/settings/my-data/").getvalue().decode()
    own, childs = json.loads(text)["circles"]
    assert (own["circle"], own["name"], childs["name"]) == (circle.name, "Ben", "Lilit")
    assert [one["game"].split("/")[-2] for one in childs["games"] if one["won"]] == [game.id]
    assert circle.key not in text


@pytest.mark.django_db(transaction=True)
def test_a_backup_brings_a_circle_back_whole(circle, cleo, tmp_path):
    def rows():
        return [
            list(model.objects.order_by("pk").values()) for model in (Circle, Member, Pairing, Tally, Notice)
        ]

    win(games_of(circle).first())
    sweep_circles()
    members.join(invite=circle.invite, user=cleo)
    saved = rows()
    assert all(saved)
    call_command("backup", tmp_path / "site.backup")
    for model in (Circle, Game, User):
        model.objects.all().delete()
    call_command("restore", tmp_path / "site.backup")
    assert rows() == saved
