"""The clock starts at noon on Monday 4 January 2027, UTC."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from accounts.tokens import create_token
from games.actions import people, seating
from games.actions import sweep as clocks
from games.circles.actions import members
from games.circles.actions.dealing import deal_first_games, next_game
from games.engine.rules import PRESETS
from games.errors import Forbidden, NotFound, Refused
from games.models import Circle, Game
from tests.circles.deals import (
    begin,
    finish_all,
    games_of,
    later,
    morning,
    quiet_circle,
    seed_the_cards,
    sweep_at,
    tables,
    win,
)
from tests.support.circles import make_child, make_circle, member_of
from tests.support.games import make_member, play_to_end, play_turn, run_sweep, seen_by, start_game

DAY = 86_400


@pytest.fixture(autouse=True)
def _seeded(clock, monkeypatch):
    seed_the_cards(monkeypatch)


def names_in(games):
    return " ".join(sorted(" ".join(tables(games)).split()))


def test_the_first_games_are_standard_a_day_a_turn_played_ahead_and_have_no_host(ani, ben, cleo, dev):
    circle = begin(make_circle(ani, ben, cleo, dev))
    assert names_in(games_of(circle)) == "Ani Ben Cleo Dev"
    for game in games_of(circle):
        assert (game.house_rules, game.turn_seconds, game.play_ahead) == (PRESETS["standard"], DAY, True)
        assert (game.status, game.host) == ("playing", None)
        assert not any(seen_by(game, seat.user).viewer.is_host for seat in game.seats.all())
    begin(circle)
    assert Game.objects.count() == 2


def test_the_organisers_settings_hold(ani, ben):
    game = games_of(begin(quiet_circle(ani, ben, rules=PRESETS["quick"].to_json(), turn_seconds=3600))).get()
    assert (game.house_rules, game.turn_seconds, game.play_ahead) == (PRESETS["quick"], 3600, False)


def test_only_the_organiser_of_a_running_circle_of_two_deals_the_first_games(ani, ben, cleo):
    circle = quiet_circle(ani, ben, paused=True)
    for user, refusal, words in [
        (cleo, NotFound, "no such"),
        (ben, Forbidden, "organiser"),
        (ani, Refused, "paused"),
    ]:
        with pytest.raises(refusal, match=words):
            deal_first_games(circle_id=circle.id, by=user)
    with pytest.raises(Refused, match="two players"):
        begin(make_circle(cleo))
    assert not Circle.objects.exclude(deals_at=None).exists()


def test_the_api_lists_and_plays_a_dealt_game(client, ani, ben):
    game = games_of(begin(quiet_circle(ani, ben))).get()
    headers = {"Authorization": f"Bearer {create_token(game.seats.first().user, 'Test')}"}
    assert game.id in client.get("/api/v1/games", headers=headers).text
    move = {"move": "draw", "version": 0}
    assert client.post(f"/api/v1/games/{game.id}/moves", move, "application/json", headers=headers).json()
    assert game.moves.first().by == "player"


def test_a_parent_and_her_children_play_move_by_move_and_anyone_else_ahead(clock, ani, ben):
    circle = quiet_circle(ani, ben, play_ahead=True)
    make_child(circle, ani, "Lilit"), make_child(circle, ani, "Tigran")
    begin(circle)
    for _ in range(2):
        finish_all(circle)
        morning(clock, circle)
    assert len(set(tables(games_of(circle)))) == 6
    for game in games_of(circle):
        assert game.play_ahead == ("Ben" in tables([game])[0])
        for seat in game.seats.filter(name="Lilit"):
            assert (seat.user, seat.is_companion, seat.face) == (ani, True, "rabbit")


@pytest.mark.parametrize(
    ("zone", "eve"),
    [("Europe/Berlin", (3, 27)), ("America/Los_Angeles", (11, 6)), ("Asia/Kathmandu", (1, 4))],
)
def test_it_deals_at_eight_in_its_own_zone_when_the_clocks_change_too(clock, ani, ben, zone, eve):
    clock.move_to(datetime(2027, *eve, 12, tzinfo=ZoneInfo(zone)).astimezone(UTC), tick=False)
    circle = begin(quiet_circle(ani, ben, time_zone=zone))
    for days in (1, 2):
        finish_all(circle)
        eight = datetime(2027, eve[0], eve[1] + days, 8, tzinfo=ZoneInfo(zone)).astimezone(UTC)
        assert sweep_at(clock, eight - timedelta(seconds=1)) == []
        assert len(sweep_at(clock, eight)) == 1


def test_a_slow_game_holds_its_players_for_a_week_and_nobody_has_more_than_two(clock, ani, ben):
    circle = begin(quiet_circle(ani, ben))
    assert [len(morning(clock, circle)) for _ in range(20)] == [0] * 7 + [1] + [0] * 12


def test_a_site_that_was_off_for_a_month_deals_once(clock, ani, ben):
    circle = begin(quiet_circle(ani, ben))
    finish_all(circle)
    assert len(later(clock, days=30)) == 1
    finish_all(circle)
    assert later(clock, seconds=10) == []


def test_a_clock_that_was_years_ahead_holds_nothing_up_once_it_is_right(clock, ani, ben):
    circle, now = begin(quiet_circle(ani, ben)), timezone.now()
    finish_all(circle)
    assert len(later(clock, days=3000)) == 1
    assert sweep_at(clock, now) == []
    circle.refresh_from_db()
    assert circle.deals_at == datetime(2027, 1, 5, 8, tzinfo=UTC)
    assert circle.month_ends_at == datetime(2027, 2, 1, tzinfo=UTC)
    assert len(morning(clock, circle)) == 1


def test_a_clock_that_is_set_back_an_hour_brings_no_second_morning(clock, ani, ben):
    circle = begin(quiet_circle(ani, ben))
    morning(clock, circle)
    finish_all(circle)
    assert later(clock, hours=-1) + later(clock, hours=1) == []


def test_nothing_is_dealt_while_it_or_all_clocks_are_paused(clock, ani, ben):
    circle = begin(quiet_circle(ani, ben))
    finish_all(circle)
    Circle.objects.update(paused=True)
    assert morning(clock, circle) == []
    Circle.objects.update(paused=False)
    clocks.set_clocks_paused(paused=True)
    assert morning(clock, circle) == []
    clocks.set_clocks_paused(paused=False)
    assert len(later(clock, seconds=10)) == 1


def test_a_circle_that_raises_blocks_no_other_and_is_tried_again(clock, ani, ben, cleo, dev):
    bad, good = begin(quiet_circle(ani, ben)), begin(quiet_circle(cleo, dev, id="theothers2"))
    finish_all(bad), finish_all(good)
    Circle.objects.filter(pk=bad.pk).update(rules={"wilds": "many"})
    assert tables(morning(clock, good)) == ["Cleo Dev"]
    assert "InvalidRules" in Circle.objects.get(pk=bad.pk).set_aside_for
    Circle.objects.update(rules={})
    assert tables(later(clock, hours=1)) == ["Ani Ben"]
    assert not Circle.objects.exclude(set_aside_for="").exists()


def test_whoever_is_away_is_left_out_with_a_parents_vacation_holding_for_her_child(ani, ben, cleo, dev):
    eva, finn = make_member("Eva"), make_member("Finn")
    circle = quiet_circle(ani, ben, cleo, dev, eva, finn)
    make_child(circle, cleo, "Lilit"), make_child(circle, dev, "Tigran")
    people.start_vacation(user=cleo, days=3)
    members.sit_out(circle_id=circle.id, by=dev, member_id=member_of(circle, dev).pk)
    people.ban(user=eva)
    assert names_in(games_of(begin(circle))) == "Ani Ben Finn Tigran"


def test_it_sleeps_with_one_player_and_wakes_by_itself(clock, ani, ben):
    circle = begin(quiet_circle(ani, ben))
    finish_all(circle)
    people.start_vacation(user=ben, days=2)
    assert [len(morning(clock, circle)) for _ in range(3)] == [0, 0, 1]


def test_the_limit_of_games_holds_for_a_parent_and_her_child_together(monkeypatch, ani, ben, cleo):
    monkeypatch.setattr(seating, "MAX_UNFINISHED_GAMES", 2)
    start_game(ani, bots=["easy"]), start_game(cleo, bots=["easy"]), start_game(cleo, bots=["easy"])
    circle = quiet_circle(ani, ben, cleo)
    make_child(circle, ani)
    assert tables(games_of(begin(circle))) == ["Ani Ben"]


class TestResting:
    @pytest.fixture
    def game(self, ani, ben):
        """Ben organises the circle."""
        self.circle = begin(quiet_circle(ben, ani, turn_seconds=DAY))
        return games_of(self.circle).get()

    def miss(self, clock, game, user):
        while not seen_by(game, user).is_my_turn:
            play_turn(game)
        clock.shift(timedelta(days=1, seconds=1))
        assert run_sweep() == [game.id]

    def test_a_missed_deadline_and_no_move_rests_until_they_are_back(self, clock, game, ani, ben):
        self.miss(clock, game, ben)
        later(clock, seconds=1)
        assert not member_of(self.circle, ben).rests  # He can still turn up.
        win(game, "Ben")
        assert morning(clock, self.circle) + morning(clock, self.circle) == []
        assert member_of(self.circle, ben).rests
        assert member_of(self.circle, ani).is_organiser
        members.be_back(circle_id=self.circle.id, by=ben, member_id=member_of(self.circle, ben).pk)
        assert len(morning(clock, self.circle)) == 1

    def test_one_move_is_enough(self, clock, game, ben):
        self.miss(clock, game, ben)
        while not seen_by(game, ben).is_my_turn:
            play_turn(game)
        play_turn(game)
        win(game)
        assert len(morning(clock, self.circle)) == 1

    def test_a_game_that_stands_for_a_week_rests_them_only_once(self, clock, game, ben):
        self.miss(clock, game, ben)
        assert later(clock, days=7) == []
        assert member_of(self.circle, ben).rests
        members.be_back(circle_id=self.circle.id, by=ben, member_id=member_of(self.circle, ben).pk)
        assert len(morning(clock, self.circle)) == 1

    def test_nobody_is_given_a_second_game_with_one_who_has_not_turned_up(self, clock, game, ani, ben, cleo):
        self.miss(clock, game, ben)
        members.sit_out(circle_id=self.circle.id, by=ani, member_id=member_of(self.circle, ani).pk)
        members.join(invite=self.circle.invite, user=cleo)
        assert later(clock, seconds=1) == []


class TestNextGame:
    def test_it_deals_now_and_once_whoever_presses(self, ani, ben):
        first = games_of(begin(quiet_circle(ani, ben))).get()
        win(first)
        (second,) = {next_game(game_id=first.id, user=user) for user in (ani, ani, ben)}
        win(Game.objects.get(pk=second))
        assert next_game(game_id=first.id, user=ben) == second
        assert [game.seats.first().name for game in Game.objects.order_by("pairing")] in (
            ["Ani", "Ben"],
            ["Ben", "Ani"],
        )

    def test_a_parent_presses_for_her_child(self, ani, ben):
        circle = quiet_circle(ani, ben)
        make_child(circle, ani)
        members.sit_out(circle_id=circle.id, by=ani, member_id=member_of(circle, ani).pk)
        first = games_of(begin(circle)).get()
        win(first)
        assert tables(Game.objects.filter(pk=next_game(game_id=first.id, user=ani))) == ["Ben Lilit"]

    @pytest.mark.parametrize("circle_id", ["thefamily2", "thefamily3", "thefamily4"])
    def test_a_parent_who_played_her_child_goes_to_her_own_game(self, ani, ben, cleo, circle_id):
        circle = quiet_circle(ani, id=circle_id)
        make_child(circle, ani)
        first = games_of(begin(circle)).get()
        for user in (ben, cleo):
            members.join(invite=circle.invite, user=user)
        play_to_end(first)
        assert Game.objects.get(pk=next_game(game_id=first.id, user=ani)).seats.filter(name="Ani").exists()

    @pytest.mark.parametrize(
        ("happens", "words"),
        [
            (lambda ani, ben: people.start_vacation(user=ben, days=2), "Nobody else can play"),
            (lambda ani, ben: people.start_vacation(user=ani, days=2), "on vacation"),
            (lambda ani, ben: Circle.objects.update(paused=True), "paused"),
            (lambda ani, ben: [start_game(ben, bots=["easy"]) for _ in range(2)], "Everyone else is busy"),
            (lambda ani, ben: [start_game(ani, bots=["easy"]) for _ in range(2)], "2 games going"),
            (lambda ani, ben: ani.memberships.update(left_at=timezone.now()), "no longer in this circle"),
            (lambda ani, ben: Circle.objects.all().delete(), "for a circle"),
        ],
    )
    def test_it_says_why_there_is_none(self, monkeypatch, ani, ben, happens, words):
        monkeypatch.setattr(seating, "MAX_UNFINISHED_GAMES", 2)
        first = games_of(begin(quiet_circle(ani, ben))).get()
        win(first)
        happens(ani, ben)
        with pytest.raises(Refused, match=words):
            next_game(game_id=first.id, user=ani)

    def test_whoever_has_another_game_going_is_told_so_and_the_free_are_dealt(self, clock, ani, ben, cleo):
        first, second = games_of(begin(quiet_circle(ani, ben, cleo)))
        both = first.seats.get(user__seats__game=second).user
        clock.shift(timedelta(minutes=1))
        win(first)
        with pytest.raises(Refused, match="You have a game going"):
            next_game(game_id=first.id, user=both)
        assert Game.objects.count() == 3

    def test_it_is_for_the_players_of_a_finished_game(self, ani, ben, cleo):
        game = games_of(begin(quiet_circle(ani, ben))).get()
        with pytest.raises(Refused, match="once this one is over"):
            next_game(game_id=game.id, user=ani)
        win(game)
        with pytest.raises(NotFound):
            next_game(game_id=game.id, user=cleo)
