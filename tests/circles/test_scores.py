from datetime import UTC, date, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.actions import people
from games.actions.turning import skip_to_present
from games.circles.actions.calendar import set_zone
from games.circles.actions.dealing import next_game
from games.circles.actions.locking import changing_circle
from games.circles.actions.results import merge_scores
from games.models import Circle, Game, Seat
from games.queries.access import Visitor
from tests.circles.deals import (
    begin,
    finish_all,
    games_of,
    later,
    morning,
    quiet_circle,
    scores_for,
    seed_the_cards,
    sweep_at,
    win,
)
from tests.support.circles import member_of
from tests.support.games import start_game

FEBRUARY = datetime(2027, 2, 1, tzinfo=UTC)


@pytest.fixture(autouse=True)
def _seeded(clock, monkeypatch):
    seed_the_cards(monkeypatch)


@pytest.fixture
def couple(ani, ben):
    return begin(quiet_circle(ani, ben))


def wins(circle, *names):
    """Each wins the game that is going, and asks for the next."""
    for name in names:
        game = games_of(circle).last()
        win(game, name)
        next_game(game_id=game.id, user=game.seats.get(name=name).user)


def board(user, circle):
    """This month's wins, the pairs' scores, the champions, and who wears the crown."""
    scores = scores_for(user, circle)
    return (
        [f"{row.place}. {row.member} {row.wins}" for row in scores.wins],
        [f"{pair.one} {pair.one_wins}:{pair.other_wins} {pair.other}" for pair in scores.pairs],
        [f"{past.month:%b} {'+'.join(map(str, past.members)) or '?'}" for past in scores.champions],
        [member.name for member in circle.members.all() if member.pk in scores.crowned],
    )


def test_a_win_counts_at_once_and_is_not_counted_again_when_it_is_booked(clock, couple, ani):
    wins(couple, "Ben", "Ani")
    win(games_of(couple).last(), "Ben")
    expected = (["1. Ben 2", "2. Ani 1"], ["Ani 1:2 Ben"], [], [])
    assert board(ani, couple) == expected
    later(clock, seconds=10)
    assert not couple.pairings.filter(month=None).exists()
    assert board(ani, couple) == expected


def test_ordinary_games_and_a_stand_ins_win_earn_nothing(clock, couple, ani, ben):
    win(Game.objects.get(pk=start_game(ani, ben).id))
    game = games_of(couple).get()
    win(game, "Ben")
    game.seats.filter(user=ben).update(stood_in=True)
    assert board(ani, couple) == (["1. Ani 0", "1. Ben 0"], [], [], [])
    sweep_at(clock, FEBRUARY)
    assert board(ani, couple) == (["1. Ani 0", "1. Ben 0"], [], [], [])


def test_a_win_against_a_stand_in_counts(couple, ani, ben):
    win(games_of(couple).get(), "Ani")
    Seat.objects.filter(user=ben).update(stood_in=True)
    assert board(ben, couple)[0] == ["1. Ani 1", "2. Ben 0"]


def test_ties_share_the_crown_which_outlasts_a_month_without_games(clock, couple, ani):
    wins(couple, "Ani", "Ben")
    clock.move_to(FEBRUARY, tick=False)
    assert board(ani, couple) == (["1. Ani 0", "1. Ben 0"], ["Ani 1:1 Ben"], ["Jan Ani+Ben"], ["Ani", "Ben"])
    clock.move_to(FEBRUARY.replace(month=3), tick=False)
    wins(couple, "Ben")
    assert board(ani, couple)[2:] == (["Jan Ani+Ben"], ["Ani", "Ben"])
    clock.move_to(FEBRUARY.replace(year=2030), tick=False)
    assert board(ani, couple)[2:] == (["Mar Ben", "Jan Ani+Ben"], ["Ben"])


def test_a_game_counts_in_the_month_in_which_it_ends_by_the_circles_zone(clock, ani, ben):
    circle = begin(quiet_circle(ani, ben, time_zone="Asia/Yerevan"))
    clock.move_to(datetime(2027, 1, 31, 19, 59, 59, tzinfo=UTC), tick=False)
    wins(circle, "Ani")
    clock.shift(1)
    wins(circle, "Ben")
    assert board(ani, circle) == (["1. Ben 1", "2. Ani 0"], ["Ani 1:1 Ben"], ["Jan Ani"], ["Ani"])


def test_a_new_zone_neither_moves_a_game_nor_opens_a_closed_month(clock, couple, ani):
    wins(couple, "Ani")
    clock.move_to(FEBRUARY.replace(hour=1), tick=False)
    win(games_of(couple).last(), "Ben")
    with changing_circle(couple.id) as circle:
        set_zone(circle, "America/Los_Angeles")  # Where it is still January.
    later(clock, seconds=10)
    wins(couple, "Ben")
    assert board(ani, couple) == (["1. Ben 2", "2. Ani 0"], ["Ani 1:2 Ben"], ["Jan Ani"], ["Ani"])
    assert Circle.objects.get().month_ends_at == datetime(2027, 3, 1, 8, tzinfo=UTC)
    assert scores_for(ani, couple).month == date(2027, 2, 1)


def test_a_champion_who_leaves_hands_nobody_the_month(clock, couple, ani, ben):
    wins(couple, "Ben", "Ben", "Ani")
    sweep_at(clock, FEBRUARY)
    people.delete_account(user=ben)
    assert board(ani, couple)[2] == ["Jan Former player"]


class TestUnturnedCards:
    @pytest.fixture
    def couple(self, ani, ben):
        return begin(quiet_circle(ani, ben, play_ahead=True))

    def turn_over(self, user, games):
        for game in games:
            skip_to_present(game_id=game.id, visitor=Visitor(user.pk))

    def leave_unturned(self, user, game):
        game.seats.filter(user=user).update(turned_to=0, played_ahead_to=1, resigned=False)

    @pytest.mark.parametrize("last_winner", ["Ani", "Ben"])
    def test_nothing_tells_who_won(self, clock, couple, ani, ben, last_winner):
        wins(couple, "Ben")
        last = games_of(couple).last()
        win(last, last_winner)
        self.turn_over(ani, games_of(couple)), self.turn_over(ben, games_of(couple))
        self.leave_unturned(ani, last)
        for _booked_or_not in range(2):
            assert board(ani, couple) == (["1. Ben 1", "2. Ani 0"], ["Ani 0:1 Ben"], [], [])
            later(clock, seconds=10)
        sweep_at(clock, FEBRUARY)
        assert board(ani, couple)[2:] == (["Jan ?"], [])
        champions = ["Jan Ani+Ben" if last_winner == "Ani" else "Jan Ben"]
        assert board(ben, couple)[2] == champions
        last.seats.update(turned_to=1)
        assert board(ani, couple)[2] == champions

    def test_a_champion_whom_they_cannot_change_is_shown(self, clock, couple, ani):
        wins(couple, "Ben", "Ben", "Ani")
        self.turn_over(ani, games_of(couple))
        self.leave_unturned(ani, games_of(couple)[2])
        sweep_at(clock, FEBRUARY)
        assert board(ani, couple)[2:] == (["Jan Ben"], ["Ben"])


def test_two_members_who_are_one_person_keep_their_wins_against_others(clock, ani, ben, cleo):
    circle = begin(quiet_circle(ani, ben, cleo))
    for _ in range(4):
        finish_all(circle)
        morning(clock, circle)
    before = {(pair.one.name, pair.other.name): pair for pair in scores_for(ani, circle).pairs}
    merge_scores(kept=member_of(circle, ben), gone=member_of(circle, cleo))
    member_of(circle, cleo).delete()
    scores, hers = scores_for(ani, circle), [before["Ani", "Ben"], before["Ani", "Cleo"]]
    totals = sum(pair.one_wins for pair in hers), sum(pair.other_wins for pair in hers)
    assert [(pair.one_wins, pair.other_wins) for pair in scores.pairs] == [totals]
    assert {row.member.name: row.wins for row in scores.wins} == dict(
        zip(["Ani", "Ben"], totals, strict=True)
    )


def test_the_number_of_queries_is_fixed(clock, couple, ani):
    def queries():
        with CaptureQueriesContext(connection) as made:
            scores_for(ani, couple)
        return len(made)

    at_first = queries()
    for _ in range(3):
        wins(couple, "Ani", "Ben")
        clock.shift(31 * 86_400)
    assert queries() == at_first == 7
