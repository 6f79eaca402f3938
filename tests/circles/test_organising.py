"""The organiser's powers, who has them, and what anyone may do for themselves."""

import pytest

from games.circles.actions.locking import changing_circle
from games.engine.rules import PRESETS
from games.models import Circle, Game
from tests.circles.deals import begin, finish_all, games_of, morning, quiet_circle, scores_for, tables, win
from tests.circles.steps import do, link_of, names_in, organiser_of, page_of, words
from tests.lobby.steps import browser, button, tap
from tests.support.circles import make_child, make_circle, member_of

CHOICES = {"circle_name": "Us", "time_zone": "Asia/Yerevan", "preset": "quick", "pace": "none"}


def rest(circle, user):
    with changing_circle(circle.id):
        circle.members.filter(user=user).update(rests=True)


def test_only_the_organiser_has_the_powers(ani, ben, cleo):
    circle = make_circle(ani, ben, cleo)
    before = Circle.objects.values().get()
    fields = CHOICES | {"member": member_of(circle, cleo).pk, "paused": "yes", "key": circle.key}
    powers = "deal_circle pause_circle replace_circle_link remove_member hand_circle_on delete_circle"
    for route in ["circle_settings", *powers.split()]:
        assert do(ben, route, circle, **fields).status_code == 403, route
    assert Circle.objects.values().get() == before
    assert (names_in(circle), organiser_of(circle)) == (["Ani", "Ben", "Cleo"], "Ani")
    assert not button(page_of(circle, ben), "Deal the first games")


def test_settings_hold_from_the_next_deal(ani, ben, clock):
    circle = begin(make_circle(ani, ben))
    do(ani, "circle_settings", circle, **CHOICES)
    finish_all(circle)
    old, new = games_of(circle).get(), morning(clock, circle)[0]
    assert (old.house_rules, old.turn_seconds, old.play_ahead) == (PRESETS["standard"], 86_400, True)
    assert (new.house_rules, new.turn_seconds, new.play_ahead) == (PRESETS["quick"], None, False)
    assert new.started_at.hour == 4  # Eight in Yerevan.
    assert do(ani, "circle_settings", circle, **CHOICES | {"time_zone": "Mars"}).status_code == 422


def test_a_double_tap_replaces_the_link_once(ani):
    circle = make_circle(ani)
    links = [link_of(circle)]
    for _tap in range(2):
        do(ani, "replace_circle_link", circle, key=circle.key)
        links.append(link_of(circle))
    assert links[0] != links[1] == links[2]


def test_removing_somebody_takes_their_child_replaces_the_link_and_keeps_the_scores(ani, ben, cleo, clock):
    circle = begin(quiet_circle(ani, ben))
    win(games_of(circle).get(), "Ani")
    make_child(circle, ben)
    old_link = link_of(circle)
    do(ani, "remove_member", circle, member=member_of(circle, ben).pk)
    assert names_in(circle) == ["Ani"]
    assert page_of(circle, ben).status_code == 404
    assert browser(ben).post(old_link, follow=True).status_code == 404
    assert (scores_for(ani, circle).wins[0].member.name, scores_for(ani, circle).wins[0].wins) == ("Ani", 1)


def test_the_circle_is_handed_on_but_never_to_a_child(ani, ben):
    circle = make_circle(ani, ben)
    do(ani, "hand_circle_on", circle, member=make_child(circle, ben).pk)
    assert organiser_of(circle) == "Ani"
    for _tap in range(2):
        assert do(ani, "hand_circle_on", circle, member=member_of(circle, ben).pk).status_code == 200
    assert organiser_of(circle) == "Ben"


def test_the_longest_standing_active_adult_takes_over(ani, ben, cleo, dev):
    circle = make_circle(ani, ben)
    make_child(circle, ben)
    for user in (cleo, dev):
        browser(user).post(link_of(circle))
    do(ben, "sit_out", circle, member=member_of(circle, ben).pk)
    rest(circle, ani)
    assert organiser_of(circle) == "Cleo"
    do(cleo, "leave_circle", circle, member=member_of(circle, cleo).pk)
    assert organiser_of(circle) == "Dev"
    rest(circle, dev)
    assert organiser_of(circle) == "Dev"  # Nobody is active.
    client = browser(ani)
    tap(client, button(client.get(circle.get_absolute_url()), "I’m back"))
    assert organiser_of(circle) == "Ani"


def test_a_pause_and_sitting_out_stop_the_deals_until_they_end(ani, ben, cleo, clock):
    circle = begin(quiet_circle(ani, ben))
    finish_all(circle)
    assert "paused" in words(do(ani, "pause_circle", circle, paused="yes"))
    assert morning(clock, circle) == []
    do(ani, "pause_circle", circle, paused="no")
    assert "asleep" in words(do(ben, "sit_out", circle, member=member_of(circle, ben).pk))
    do(ani, "be_back", circle, member=member_of(circle, ben).pk)  # That is not hers to say.
    assert morning(clock, circle) == []
    do(ben, "be_back", circle, member=member_of(circle, ben).pk)
    assert tables(morning(clock, circle)) == ["Ani Ben"]


def test_whoever_leaves_and_comes_again_has_their_score(ani, ben, clock):
    circle = begin(quiet_circle(ani, ben))
    win(games_of(circle).get(), "Ben")
    for _tap in range(2):
        assert do(ben, "leave_circle", circle, member=member_of(circle, ben).pk).status_code == 200
    browser(ben).post(link_of(circle))
    assert "Ani 0 : 1 Ben" in words(page_of(circle, ani), "#pairs")


@pytest.mark.parametrize("route", ["delete_circle", "leave_circle"])
def test_a_circle_that_ends_leaves_its_games_to_their_players(ani, route):
    circle = make_circle(ani)
    make_child(circle, ani)
    begin(circle)
    do(ani, route, circle, member=member_of(circle, ani).pk)
    assert not Circle.objects.exists()
    assert browser(ani).get(f"/games/{Game.objects.unfinished().get().id}/").status_code == 200
