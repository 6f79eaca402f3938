"""Each rule, on a position. Seat 0 is to move, "." hides a Stop and "(T)" is a face-down Trashed."""

import pytest

from games.engine.cards import Card
from games.engine.events import Event, Kind, Reason
from games.engine.legal import legal_moves
from games.engine.moves import Discard, Draw, MalformedMove, Place, Steal, Take, parse_move
from games.engine.play import IllegalMove, play, start
from games.engine.rules import Rules
from tests.support.positions import drawn, table

EMPTY = ". . . . . . . . . ."


def legal(state):
    return {str(move) for move in legal_moves(state)}


def test_drawing_puts_the_top_card_in_the_hand():
    after, _ = play(table(EMPTY, EMPTY, draw_pile="7 2"), Draw())
    assert (after.hand, after.draw_pile) == (Card.SEVEN, (Card.TWO,))
    assert legal(after) == {"place 7", "discard"}


def test_an_empty_draw_pile_is_refilled_from_all_discards_but_the_top():
    before = table(EMPTY, EMPTY, draw_pile="", discards="1 2 3 S")
    after, events = play(before, Draw())
    assert after.discards == (Card.STOP,)
    assert sorted([after.hand, *after.draw_pile]) == ["1", "2", "3"]
    assert (events[0].kind, after.shuffles) == (Kind.REFILLED, before.shuffles + 1)


@pytest.mark.parametrize(
    ("top", "may_take"),
    [("2", True), ("3", True), ("W", True), *((top, False) for top in ("1", "10", "S", "T"))],
)
def test_only_a_discard_with_a_play_can_be_taken(top, may_take):
    assert ("take" in legal(table("1 . W . . . . . .", EMPTY, discards=top))) is may_take


def test_a_taken_card_must_be_played_but_the_next_need_not():
    taken, _ = play(table(". (5) . . . . . . . .", EMPTY, discards="2"), Take())
    assert legal(taken) == {"place 2"}
    assert legal(play(taken, Place(2))[0]) == {"place 5", "discard"}


def test_a_number_goes_in_its_own_slot_and_lifts_the_card_there():
    before = table(". . (8) . . . . . . .", EMPTY, hand="3")
    after, events = play(before, Place(3))
    assert (drawn(after, seat=0), after.hand) == (". . 3 . . . . . . .", Card.EIGHT)
    assert events == [Event(Kind.PLACED, 0, Card.THREE, slot=3, lifted=Card.EIGHT)]
    with pytest.raises(IllegalMove):
        play(before, Place(4))


def test_a_number_frees_the_wild_in_its_slot():
    after, _ = play(table("1 2 W . . . . . . .", "1 . . . . . . . . .", hand="3"), Place(3))
    assert drawn(after, seat=0) == "1 2 3 . . . . . . ."
    assert after.hand is Card.WILD


def test_a_wild_goes_on_a_face_down_card_or_a_trashed():
    assert legal(table("1 W T . 5 6 7 8 9 10", EMPTY, hand="W")) == {"place 3", "place 4", "discard"}


def test_a_trashed_steals_a_shown_number_from_another_seat():
    before = table("1 . . . . . . . . .", "W 2 T (4) . . . . . .", "1 . . . . . . . . .", hand="T")
    assert legal(before) == {"steal 1 2", "steal 2 1", "discard"}
    after, _ = play(before, Steal(1, 2))
    assert (drawn(after, seat=1), after.hand) == ("W T T . . . . . . .", Card.TWO)


def test_a_steal_is_told_with_its_victim():
    _, events = play(table(EMPTY, EMPTY, ". 2 . . . . . . . .", hand="T"), Steal(2, 2))
    assert events == [Event(Kind.STOLE, 0, Card.TWO, victim=2)]


def test_a_stolen_number_that_does_not_fit_is_discarded():
    after, _ = play(table("1 . . . . . . . . .", "1 . . . . . . . . .", hand="T"), Steal(1, 1))
    assert (after.discards[-1], after.to_move) == (Card.ONE, 1)


def test_steal_needed_allows_only_numbers_that_the_thief_can_place():
    before = table("1 W . . . . . . .", "1 2 3 . . . . . . 10", hand="T", rules=Rules(steal="needed"))
    assert legal(before) == {"steal 1 2", "steal 1 3", "discard"}


@pytest.mark.parametrize(
    ("card", "reason"),
    [("S", Reason.STOP), ("1", Reason.HAVE_IT), ("10", Reason.NO_SLOT), ("T", Reason.NOTHING_TO_STEAL)],
)
def test_a_card_with_no_play_ends_the_turn_by_itself(card, reason):
    after, events = play(table("1 . . . . . . . .", "W . . . . . . . . .", draw_pile=card), Draw())
    assert (after.hand, after.discards[-1], after.to_move) == (None, card, 1)
    assert events[-1] == Event(Kind.DISCARDED, 0, Card(card), reason=reason)


def test_the_highest_slot_is_still_a_slot():
    _, events = play(table(". . . . . . . . 9", EMPTY, draw_pile="9"), Draw())
    assert events[-1].reason is Reason.HAVE_IT


def test_turns_count_from_one_and_rise_with_each_discard():
    assert start(Rules(), 2, b"key").turn == 1
    drew, _ = play(table(EMPTY, EMPTY, draw_pile="7", turn=5), Draw())
    assert (drew.turn, play(drew, Discard())[0].turn) == (5, 6)


def test_play_passes_from_the_last_seat_to_the_first():
    after, _ = play(table(EMPTY, EMPTY, EMPTY, hand="4", to_move=2), Discard())
    assert (after.to_move, after.discards[-1]) == (0, Card.FOUR)


def test_a_lifted_face_up_trashed_is_spent_and_cannot_be_taken():
    after, events = play(table("1 T . . . . . . . .", "1 . . . . . . . . .", hand="2"), Place(2))
    assert (after.discards[-1], events[-1].reason, after.to_move) == (Card.TRASHED, Reason.SPENT, 1)
    assert legal(after) == {"draw"}


def test_a_trashed_that_lay_face_down_is_played_and_if_discarded_can_be_taken():
    lifted, _ = play(table("1 (T) . . . . . . . .", "1 . . . . . . . . .", hand="2"), Place(2))
    assert legal(lifted) == {"steal 1 1", "discard"}
    assert legal(play(lifted, Discard())[0]) == {"draw", "take"}


def test_the_discard_after_a_spent_one_can_be_taken():
    after, _ = play(table(EMPTY, EMPTY, hand="4", discards="T", top_is_spent=True), Discard())
    assert legal(after) == {"draw", "take"}


@pytest.mark.parametrize("last_slot", ["(S)", "(4)", "T"])
def test_a_full_layout_wins_the_round_whatever_was_lifted(last_slot):
    after, events = play(table(f"1 W 3 4 5 6 7 8 9 {last_slot}", EMPTY, hand="10"), Place(10))
    assert [event.kind for event in events] == [Kind.PLACED, Kind.WON_ROUND, Kind.DEALT]
    assert (after.round, after.rounds_won, after.hand) == (2, (1, 0), None)
    assert (drawn(after, seat=0), drawn(after, seat=1)) == (". . . . . . . . .", EMPTY)


def test_a_new_round_is_a_new_turn_and_a_new_shuffle():
    before = table("1 2 3 4 5 6 7 8 .", EMPTY, hand="9", turn=20, shuffles=3)
    after, (_, won, dealt) = play(before, Place(9))
    assert (after.turn, after.shuffles) == (21, 4)
    assert won == Event(Kind.WON_ROUND, 0, round=2)
    assert dealt == Event(Kind.DEALT, 0, after.discards[-1], round=3)


def test_a_trashed_in_the_layout_keeps_the_round_going():
    after, _ = play(table("1 T 3 4 5 6 7 8 9 .", EMPTY, hand="10"), Place(10))
    assert after.rounds_won == (0, 0)


@pytest.mark.parametrize(("rotate", "starter"), [(False, 0), (True, 2)])
def test_who_starts_the_third_round(rotate, starter):
    before = table("1 2 3 4 5 6 7 8 .", EMPTY, EMPTY, hand="9", rules=Rules(rotate=rotate))
    assert play(before, Place(9))[0].to_move == starter


def test_the_last_round_ends_the_game_and_the_hand_is_discarded():
    after, events = play(table("1 2 3 4 5 6 7 (W)", EMPTY, hand="8"), Place(8))
    assert (after.winner, after.to_move, after.hand, after.discards[-1]) == (0, None, None, Card.WILD)
    assert (events[-1].kind, legal(after)) == (Kind.WON_GAME, set())


def test_the_winners_last_discard_is_not_spent():
    before = table("1 2 3 4 5 6 7 .", EMPTY, hand="8", discards="T", top_is_spent=True)
    assert not play(before, Place(8))[0].top_is_spent


@pytest.mark.parametrize(
    "text", ["", "Draw", "draw\n", "place", "place 0", "place 01", "place ٣", "steal 4 1"]
)
def test_text_that_is_no_move_is_malformed(text):
    with pytest.raises(MalformedMove):
        parse_move(text)


def test_a_stored_event_is_read_back_with_the_very_kind_card_and_reason():
    event = Event.from_json({"kind": "discarded", "seat": 0, "card": "S", "reason": "stop"})
    assert [type(part) for part in (event.kind, event.card, event.reason)] == [Kind, Card, Reason]
