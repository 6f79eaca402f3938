"""Starting a circle, its link, and children."""

import pytest
from django.contrib.auth import get_user

from accounts.models import SiteSettings, User
from games.actions.lobby import Setup
from games.circles.actions import members
from games.models import Circle, Notice
from tests.circles.steps import do, guests, link_of, names_in, page_of, words
from tests.lobby.steps import ODD_NAME, ODD_NAME_AS_HTML, browser, button, copies_of_a_form, soup, tap
from tests.support.circles import make_child, make_circle, member_of
from tests.support.clubs import dealt_club
from tests.support.threads import at_once

pytestmark = pytest.mark.django_db


def close_the_site(**more):
    SiteSettings.objects.update_or_create(pk=1, defaults={"open_signup": False, **more})


def test_a_visitor_starts_a_circle_in_their_time_zone_and_gets_its_link():
    client = browser()
    client.cookies["trashed_zone"] = "Asia/Yerevan"
    form = button(client.get("/circles/new/"), "Start the circle")
    page = tap(client, form, circle_name=f"  {ODD_NAME}\u202e ", name="Ani", face="owl")
    circle = Circle.objects.get()
    assert (circle.name, circle.time_zone) == (ODD_NAME, "Asia/Yerevan")
    assert [(one.name, one.face, one.is_organiser) for one in circle.members.all()] == [("Ani", "owl", True)]
    assert soup(page).select_one("#share-link")["value"].endswith(link_of(circle))
    assert ODD_NAME_AS_HTML in page.text
    assert client.get("/").url == circle.get_absolute_url()


@pytest.mark.parametrize("name", ["", " \u200b ", "x" * 61])
def test_a_bad_name_makes_neither_a_circle_nor_a_guest(name):
    page = browser().post("/circles/new/", {"circle_name": name, "name": "Ani"})
    assert page.status_code == 422
    assert "name" in words(page, ".errorlist")
    assert (Circle.objects.count(), User.objects.count()) == (0, 0)


def test_double_taps_start_one_circle_and_join_it_once(transactional_db):
    fields = {"circle_name": "Us", "name": "Ani"}
    started = at_once(*copies_of_a_form(2, "/circles/new/", "/circles/new/", fields))
    circle = Circle.objects.get()
    joined = at_once(*copies_of_a_form(2, link_of(circle), link_of(circle), {"name": "Ben"}))
    assert {answer.url.split("?")[0] for answer in [*started, *joined]} == {circle.get_absolute_url()}
    assert names_in(circle) == ["Ani", "Ben"]
    assert User.objects.count() == 2


def test_a_pupil_neither_starts_nor_joins_one(ani):
    pupil = dealt_club(host=ani, names=["Mia", "Sam"], setup=Setup(seat_count=2)).players.first()
    circle = make_circle(ani)
    for path in ("/circles/new/", link_of(circle)):
        assert browser(pupil).post(path, {"circle_name": "Us"}).status_code == 403
    assert not pupil.memberships.exists()


def test_the_link_shows_a_preview_and_the_guests_but_no_child_and_changes_nothing(ani):
    circle = make_circle(ani, *guests("Tatik"), name=ODD_NAME)
    make_child(circle, ani, "Lilit")
    page = browser().get(link_of(circle))
    assert ODD_NAME in soup(page).select_one("[property='og:title']")["content"]
    assert [each["value"] for each in soup(page).select("button[name=name]")] == ["Tatik"]
    assert "Lilit" not in page.text
    assert User.objects.count() == 2


@pytest.mark.parametrize("mangled", ["{}.", "{}/?fbclid=1", "{}", "{}/).", "{}&utm_source=chat"])
def test_the_link_works_as_a_chat_leaves_it(ani, mangled):
    invite = make_circle(ani).invite
    assert button(browser().get("/link/circle/" + mangled.format(invite.upper())), "Join the circle")


def test_whoever_joins_picks_a_face_is_offered_reminders_and_is_announced(ani, settings):
    settings.MAIL_IS_PRINTED = False
    circle, client = make_circle(ani), browser()
    page = tap(client, button(client.get(link_of(circle)), "Join the circle"), name="Ben", face="frog")
    assert member_of(circle, get_user(client)).face == "frog"
    assert Notice.objects.filter(reader=ani).exists()
    back = tap(client, button(page, "Remind me by email"), address="ben@example.com")
    assert "We sent an email to ben@example.com" in words(back)
    assert back.request["PATH_INFO"] == circle.get_absolute_url()


def test_the_link_opens_a_closed_site_until_it_is_replaced(ani):
    close_the_site()
    circle, first, second = make_circle(ani), browser(), browser()
    assert browser().post("/circles/new/", {"circle_name": "Us", "name": "Eve"}).url.startswith("/accounts/")
    forms = [button(client.get(link_of(circle)), "Join the circle") for client in (first, second)]
    tap(first, forms[0], name="Ben")
    do(ani, "replace_circle_link", circle, key=circle.key)
    assert "latest link" in words(tap(second, forms[1], name="Eve"))
    assert second.post("/play/").status_code == 403
    assert [user.name for user in User.objects.order_by("pk")] == names_in(circle) == ["Ani", "Ben"]


def test_where_guests_are_off_the_link_leads_to_signing_up(ani):
    close_the_site(guests=False)
    client, link = browser(), link_of(make_circle(ani))
    assert "Make an account" in words(client.get(link))
    assert client.post(link, {"name": "Ben"}).status_code == 403
    assert "email" in client.get("/accounts/signup/").text
    assert soup(client.get("/accounts/signup/")).select("input[name=name]")


def test_a_namesake_is_asked_whether_it_is_them():
    circle, client = make_circle(*guests("Ani")), browser()
    asked = client.post(link_of(circle), {"name": "ani", "face": "bee"})
    assert button(asked, "Yes, that’s me")
    assert names_in(circle) == ["Ani"]
    tap(client, button(asked, "No, join as a new player"))
    assert names_in(circle) == ["Ani", "ani 2"]


def test_the_twenty_fifth_is_refused_before_any_guest_is_made(ani):
    circle = make_circle(ani, *guests(*(f"G{number}" for number in range(23))))
    assert browser().post(link_of(circle), {"name": "Late"}).status_code == 409
    assert "room for 24" in words(do(ani, "add_child", circle, name="Lilit"))
    assert (len(names_in(circle)), User.objects.count()) == (24, 24)


def test_nobody_is_in_circles_without_end(ani, monkeypatch):
    monkeypatch.setattr(members, "MOST_CIRCLES", 1)
    make_circle(ani)
    assert "which is the most" in words(browser(ani).post("/circles/new/", {"circle_name": "More"}))


def test_a_parent_adds_a_child_once_and_only_they_can_change_her(ani, ben):
    circle = make_circle(ani, ben)
    for _tap in range(2):
        do(ben, "add_child", circle, name="Lilit", face="cat")
    do(ani, "add_child", circle, name="Ben")
    assert names_in(circle) == ["Ani", "Ben", "Lilit", "Ben 2"]
    child = circle.members.get(child_name="Lilit")
    path = f"{circle.get_absolute_url()}child/{child.pk}/"
    assert browser(ani).post(path, {"name": "X"}).status_code == 404
    browser(ben).post(path, {"name": "Lili"})
    child = circle.members.get(pk=child.pk)
    assert (child.name, child.face, child.user) == ("Lili", "cat", ben)
    assert "Lili With Ben" in words(page_of(circle, ani), "#people")


def test_whoever_has_left_is_told_so_and_brings_their_child_back(ani, ben):
    circle = make_circle(ani, ben)
    child = make_child(circle, ben)
    members.leave(circle_id=circle.id, by=ben, member_id=member_of(circle, ben).pk)
    assert "You are no longer in this circle." in browser(ben).get(circle.get_absolute_url()).text
    members.join(invite=circle.invite, user=ben)
    assert child in circle.members.present()
