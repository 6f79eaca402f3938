"""What a player is told when the game ends before they have turned a card, or heard of its start."""

import pytest

from games.actions import play
from games.actions.moderation import games as moderation
from games.engine.rules import Rules
from games.models import Notice
from games.notices.chat.message import message_of
from games.notices.items import item_of
from games.notices.pusher import _payload
from games.queries.access import Visitor
from tests.support.games import current, make_member, run_sweep, start_game
from tests.support.smtp import text_of

OVER_AT_THE_DEAL = {"rules": Rules(rounds_to_win=1, wilds=2, trashed=0), "seed": 11}
TO_BE_TURNED = "Turn them over, to see how your game ends."


def by_the_operator(ani, ben, clock):
    game = start_game(ani, ben, play_ahead=True)
    operator = make_member("Olga", is_staff=True, is_superuser=True)
    moderation.end(operator=operator, game_id=game.id, turn=game.view.turn)
    return game


def by_lying_idle(ani, ben, clock):
    game = start_game(ani, ben, play_ahead=True, turn_seconds=None)
    clock.move_to(game.abandoned_at)
    run_sweep()
    return game


def by_a_resignation(ani, ben, clock):
    game = start_game(ani, ben, play_ahead=True)
    play.resign(game_id=game.id, visitor=Visitor(ben.pk))
    return game


def by_a_win(ani, ben, clock):
    return start_game(ani, ben, play_ahead=True, **OVER_AT_THE_DEAL)


@pytest.mark.parametrize(
    ("end", "news"),
    [
        (by_the_operator, "The person who runs this site ended this game."),
        (by_lying_idle, "This game ended with no winner."),
        (by_a_resignation, TO_BE_TURNED),
        (by_a_win, TO_BE_TURNED),
    ],
)
def test_the_end_is_never_told_as_a_start_and_spoils_no_card(post, clock, ani, ben, end, news):
    game = current(end(ani, ben, clock))
    assert game.ended_by
    assert game.keeps_cards_for(ani.pk)
    item = item_of([Notice.objects.get(seat__user=ani, kind="ended")])
    push, chat = _payload(item), message_of(item, may_be_shared=True)
    (mail,) = [mail for mail in post.after(minutes=2) if mail["To"] == ani.email]
    for told in (mail["Subject"] + text_of(mail), push["title"] + push["body"], chat.title + chat.text):
        assert news in told
        assert ("last cards" in told) == (news == TO_BE_TURNED)
        assert not [word for word in ("started", "won", "forfeit", "left", "placed", "[ 1]") if word in told]


def test_the_start_does_not_say_whom_the_unturned_cards_lead_to(post, ani, ben, cleo):
    start_game(ani, ben, cleo, play_ahead=True)
    (started,) = [mail for mail in post.after(minutes=2) if "has started" in mail["Subject"]]
    assert "Your cards are ready" in text_of(started)
    assert "is to play" not in text_of(started)
