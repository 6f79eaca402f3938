from dataclasses import replace
from types import SimpleNamespace

import pytest
from django.utils import timezone

from games.engine.events import Kind
from games.engine.hint import Hint, Why
from games.engine.moves import Draw, parse_move
from games.engine.play import play
from games.models import By
from games.queries.moves import PlayedMove
from games.story.hints import hint_text
from games.story.recap import recap
from games.story.sentences import Line, as_text, sentence, tell
from tests.support.positions import table

SEATS = [
    SimpleNamespace(index=index, said_name=name, bot="", resigned=False, stood_in=False)
    for index, name in enumerate(("Ani", "Ben", "%(x)s <b>"))
]
EMPTY = ". . . . . . . . . ."


def played(state, *moves, by=By.PLAYER):
    found = []
    for number, move in enumerate(moves, 1):
        before = state
        state, events = play(state, parse_move(move))
        found.append(PlayedMove(number, before.turn, before.to_move, move, by, tuple(events), timezone.now()))
    return found


@pytest.mark.parametrize(
    ("layout", "hand", "move", "mine", "theirs"),
    [
        (EMPTY, "1", "place 1", "A Stop! Your turn is over.", "Ani hit a Stop."),
        (
            "(8) . . . . . . 8 . .",
            "1",
            "place 1",
            "Another 8. You have one, so it’s discarded.",
            "Ani already has an 8.",
        ),
        (
            "(10) . . . . . . . .",
            "1",
            "place 1",
            "You have no slot 10, so it’s discarded.",
            "Ani has no slot 10.",
        ),
        (
            "(T) . . . . . . . . .",
            "1",
            "place 1",
            "There’s nothing to steal, so your Trashed is discarded.",
            "Ani had nothing to steal.",
        ),
        (
            "T . . . . . . . . .",
            "1",
            "place 1",
            "That Trashed is used up, so your turn is over.",
            "Ani threw out a used Trashed.",
        ),
        (EMPTY, "W", "discard", "You discarded the Wild.", "Ani discarded the Wild."),
    ],
)
def test_why_a_turn_ended(layout, hand, move, mine, theirs):
    [last] = played(table(layout, EMPTY, hand=hand), move)
    [discard] = [event for event in last.events if event.kind is Kind.DISCARDED]
    assert sentence(discard, SEATS, 0) == Line(mine)
    assert sentence(discard, SEATS, 1) == Line(theirs)


def test_a_steal_is_bad_news_for_its_victim_alone():
    [steal] = played(table(EMPTY, EMPTY, "1 . . . . . . . . .", hand="T"), "steal 2 1")
    assert tell(steal, SEATS, 0) == [Line("You stole the 1 from %(x)s <b>!")]
    assert tell(steal, SEATS, 2) == [Line("Ani stole your 1!", bad=True)]
    assert tell(steal, SEATS, None) == [Line("Ani stole the 1 from %(x)s <b>.")]


def test_the_recap_puts_the_worst_news_first():
    before = table(". (3) . . . . . . . .", EMPTY, ". . . 4 . . . . . .", draw_pile="2 T S")
    moves = played(before, "draw", "place 2", "place 3", "draw", "steal 2 4", "place 4")
    assert recap(moves, SEATS, 2) == [
        Line("Ben stole your 4!", bad=True),
        Line("Ani placed 2 cards."),
        Line("Ben placed a 4."),
    ]


def test_the_recap_leaves_out_a_cleared_round_and_my_own_moves():
    moves = played(table("1 2 3 4 5 6 7 8 9 .", EMPTY, hand="10"), "place 10")
    assert recap(moves, SEATS, 1) == [Line("Ani won round 1.", bad=True)]
    assert recap(moves, SEATS, 0) == []


def test_the_recap_tells_of_a_turn_that_was_played_for_me():
    moves = played(table(EMPTY, EMPTY, draw_pile="W"), "draw", "place 3", by=By.TIMEOUT)
    assert (
        as_text(recap(moves, SEATS, 0))
        == "Time ran out, so your turn was played for you. Your bot placed a Wild."
    )
    assert as_text(recap(moves, SEATS, 1)) == "Ani’s bot placed a Wild."


def test_the_recap_tells_my_own_cards_from_a_bots():
    before = table(". (3) (W) (5) . . . . . .", EMPTY, hand="2")
    moves = played(before, "place 2", "place 3", by=By.AUTOPILOT)
    moves += played(before, "place 2", "place 3", "place 4", by=By.BOT)[2:]
    assert as_text(recap(moves, SEATS, 0)) == "You placed 2 cards. Your bot placed a Wild."


def test_the_recap_leaves_out_a_draw_that_a_bot_then_played():
    drew, placed = played(table(EMPTY, EMPTY, draw_pile="W"), "draw", "place 3", by=By.TIMEOUT)
    assert as_text(recap([replace(drew, by=By.AUTOPILOT), placed], SEATS, 1)) == "Ani’s bot placed a Wild."


def test_each_hint_has_a_reason_of_its_own():
    texts = {hint_text(Hint(Draw(), why, number=4, victim=1, unseen=2, to_go=1), SEATS) for why in Why}
    assert len(texts) == len(Why)
    assert "Steal the 4 to slow down Ben, who has 1 slot to go." in texts
