import csv
import io

from games.clubs.queries.standings import standings_of
from games.models import Game, Seat
from tests.clubs.steps import deal, games_of, new_club, pupil, send, win
from tests.lobby.steps import browser, press
from tests.support.games import current, play_to_end


def table_of(club):
    return [(score.place, score.name, score.points, score.average) for score in standings_of(club).scores]


def test_a_win_earns_a_point_for_each_player_and_a_missed_round_does_no_harm(ani):
    club = new_club(ani)
    for present, winner in ("ABCD", "A"), ("BCD", "B"), ("AC", "C"), ("BCD", "B"):
        win(*deal(club, present), winner)
    assert table_of(club) == [(1, "B", 6, 2), (2, "A", 4, 2), (3, "C", 2, 0.5), (4, "D", 0, 0)]
    podium = browser(ani).get(f"/clubs/{club.id}/podium/").context["standings"].podium
    assert [(place, score.name) for place, [score] in podium] == [(1, "B"), (2, "A"), (3, "C")]


def test_one_lucky_visit_is_spread_over_half_of_the_rounds(ani):
    club = new_club(ani, "ABC")
    for present, winner in ("ABC", "C"), ("AB", "A"), ("AB", "A"), ("AB", "A"), ("AB", "A"):
        win(*deal(club, present), winner)
    assert table_of(club)[:2] == [(1, "A", 8, 1.6), (2, "C", 3, 1)]


def test_rematches_and_games_that_were_ended_score_nothing(ani):
    club = new_club(ani, "AB")
    [game] = deal(club)
    win(game, "A")
    for name in "AB":
        press(browser(pupil(name)), "rematch", game)
    win(Game.objects.get(rematch_of=game), "B")
    deal(club)
    send(club, "club_end_round", round=2)
    assert table_of(club) == [(1, "A", 2, 2), (2, "B", 0, 0)]


def test_a_stand_ins_win_earns_nothing(ani):
    club = new_club(ani, "AB", deal=True)
    [game] = games_of(club)
    press(browser(ani), "stand_in", game, cover=game.seats.get(name="B").pk)
    win(game, "B")
    assert (current(game).winner, table_of(club)) == (1, [(1, "A", 0, 0), (1, "B", 0, 0)])
    Seat.objects.filter(name="B").update(absent=False, stood_in=True)  # Back only for the last move.
    assert [score.points for score in standings_of(club).scores] == [0, 0]


def test_a_game_that_is_played_out_scores_for_its_winner(ani):
    club = new_club(ani, "AB")
    [game] = deal(club)
    game = play_to_end(game)
    assert table_of(club)[0] == (1, game.seats[game.winner].name, 2, 2)


def test_the_file_keeps_names_as_text(ani):
    club = new_club(ani, ["=1+1", "@Bo", 'Աննա, "Ա"'])
    win(*deal(club), "=1+1")
    saved = browser(ani).get(f"/clubs/{club.id}/standings.csv").content.decode("utf-8-sig")
    rows = [[*row[:2], row[-1]] for row in csv.reader(io.StringIO(saved))]
    assert rows == [
        ["Name", "Points", "Place"],
        ["'=1+1", "3", "1"],
        ["'@Bo", "0", ""],
        ['Աննա, "Ա"', "0", ""],
    ]
