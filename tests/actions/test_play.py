import pytest

from games.actions import lobby, play
from games.engine.rules import Rules
from games.errors import Illegal, NotFound, NotYourTurn, Stale
from games.models import Game, Move, Seat
from games.queries.access import Visitor
from games.queries.moves import moves_between
from tests.support.games import arrange, current, make_move, play_to_end, start_game

EMPTY = ". . . . . . . . . ."


def stored(game):
    return (
        list(Game.objects.filter(pk=game.id).values()),
        list(Move.objects.values()),
        list(Seat.objects.values()),
    )


def played(game, after=0):
    return [(move.seat, move.move, move.by) for move in moves_between(game.id, after=after, until=10**6)]


def test_a_move_is_stored_with_its_events_and_raises_version_and_revision(ani, ben):
    before = arrange(start_game(ani, ben), EMPTY, EMPTY, draw_pile="7 S")
    after = make_move(before, "draw")
    assert (after.version, after.revision, after.view.hand) == (1, before.revision + 1, "7")
    assert after == current(before)
    move = Move.objects.get()
    assert (move.number, move.turn, move.seat, move.by) == (1, 1, 0, "player")
    assert move.events == [{"kind": "drew", "seat": 0, "card": "7"}]


@pytest.mark.parametrize(
    ("who", "move", "version", "refusal"),
    [
        ("ani", "place 3", 0, Illegal),
        ("ani", "dance", 0, Illegal),
        ("ani", "draw", 1, Stale),
        ("ben", "draw", 0, NotYourTurn),
        ("ben", "dance", 0, NotYourTurn),
        ("ben", "dance", 5, Stale),
        ("cleo", "draw", 5, NotFound),
    ],
)
def test_a_refused_move_changes_nothing(request, ani, ben, who, move, version, refusal):
    game = start_game(ani, ben)
    visitor, before = Visitor(request.getfixturevalue(who).pk), stored(game)
    with pytest.raises(refusal):
        play.make_move(game_id=game.id, visitor=visitor, move=move, version=version)
    assert stored(game) == before


def test_nobody_moves_before_the_deal_or_after_the_end(ani, ben):
    waiting = lobby.create_table(host=ani, setup=lobby.Setup(seat_count=2)).table
    with pytest.raises(NotYourTurn, match="yet"):
        play.make_move(game_id=waiting.id, visitor=Visitor(ani.pk), move="draw", version=0)
    over = play_to_end(start_game(ani, ben, rules=Rules(rounds_to_win=1)))
    with pytest.raises(NotYourTurn, match="over"):
        play.make_move(game_id=over.id, visitor=Visitor(ani.pk), move="draw", version=over.version)


def test_a_win_ends_the_game_and_stops_its_clock(ani, ben):
    game = arrange(
        start_game(ani, ben, rules=Rules(rounds_to_win=1)), "1 2 3 4 5 6 7 8 9 .", EMPTY, hand="10"
    )
    over = make_move(game, "place 10")
    assert (over.status, over.ended_by, over.winner, over.mover) == ("finished", "win", 0, None)
    assert over.finished_at is not None
    assert Game.objects.get().due_at is None


def test_bots_answer_in_the_same_change(ani):
    game = arrange(start_game(ani, bots=["easy", "sharp"]), EMPTY, EMPTY, EMPTY)
    after = make_move(game, "draw")
    assert played(game) == [(0, "draw", "player"), (1, "draw", "bot"), (2, "draw", "bot")]
    assert (after.mover.name, after.revision) == ("Ani", game.revision + 1)
    assert after.seats[0].recap_from == 1


def skip(game, user):
    return play.skip_to_a_choice(game_id=game.id, visitor=Visitor(user.pk), version=game.version).table


def test_skipping_ahead_plays_that_turn_alone(ani, ben):
    game = arrange(start_game(ani, ben), "(2) . . . . . . . . .", EMPTY, draw_pile="1 S")
    after = skip(game, ani)
    assert played(game) == [(0, move, "autopilot") for move in ("draw", "place 1", "place 2")]
    assert (after.mover.name, after.seats[0].recap_from) == ("Ben", 3)


def test_skipping_ahead_stops_at_a_new_round_that_the_same_player_starts(ani, ben):
    after = skip(arrange(start_game(ani, ben), "1 2 3 4 5 6 7 8 9 .", EMPTY, hand="10"), ani)
    assert (after.version, after.view.round, after.mover.name) == (1, 2, "Ani")


@pytest.mark.parametrize("lasting", [False, True])
@pytest.mark.parametrize("choice", ["W", "T"])
def test_moves_are_made_for_a_player_until_there_is_a_choice(ani, ben, choice, lasting):
    game = arrange(
        start_game(ani, ben), f"({choice}) . . . . . . . . .", "1 2 . . . . . . . .", draw_pile="1 S"
    )
    play.set_straight_to_choices(user=ani, on=True) if lasting else skip(game, ani)
    after = current(game)
    assert played(game) == [(0, "draw", "autopilot"), (0, "place 1", "autopilot")]
    assert (after.view.hand, after.mover.name, after.deadline) == (choice, "Ani", game.deadline)


@pytest.mark.parametrize(
    ("mine", "hand", "move"), [("1 2 3 4 5 6 7 8 9 .", "W", "place 10"), (EMPTY, "T", "steal 1 1")]
)
def test_a_card_with_one_play_is_no_choice(ani, ben, mine, hand, move):
    game = arrange(start_game(ani, ben), mine, "1 . . . . . . . . .", hand=hand)
    skip(game, ani)
    assert played(game)[0] == (0, move, "autopilot")


def test_going_straight_to_choices_holds_in_every_game_until_it_is_withdrawn(ani, ben):
    earlier = arrange(start_game(ani, ben), EMPTY, EMPTY)
    play.set_straight_to_choices(user=ben, on=True)
    later = start_game(ani, ben)
    after = make_move(earlier, "draw")
    assert (after.mover.name, after.version, after.seats[1].recap_from) == ("Ani", 2, 0)
    assert [seat.standing_order for seat in later.seats] == [False, True]
    play.set_straight_to_choices(user=ben, on=False)
    assert make_move(earlier, "draw").mover.name == "Ben"
    assert not current(later).seats[1].standing_order


def test_a_child_on_the_same_device_still_plays_her_own_cards(ani):
    play.set_straight_to_choices(user=ani, on=True)
    assert [seat.standing_order for seat in start_game(ani, companions=["Kid"]).seats] == [True, False]
