"""What an operator did is never told as a player's own doing."""

from games.actions import lobby
from games.models import Move
from tests.lobby.steps import browser
from tests.support.games import arrange
from tests.support.post import Post
from tests.support.smtp import text_of as text_of_mail
from tests.support.staff import ask, game_url, text_of

EMPTY = ". . . . . . . . . ."
ENDED = "The person who runs this site ended this game."


def test_a_turn_that_an_operator_played_says_so(as_moderator, game, ani, ben):
    arrange(game, EMPTY, EMPTY, draw_pile="10 4")
    ask(as_moderator, game_url(game, "play_turn"))()
    assert set(Move.objects.values_list("by", "by_operator")) == {("bot", True)}
    for user, line in [(ani, "had a bot play your turn"), (ben, "had a bot play for Ani")]:
        for path in ("", "replay/"):
            page = browser(user).get(f"/games/{game.id}/{path}")
            assert line in text_of(page), (user, path)
            assert "The bot drew a 10" in page.text
            for untrue in ("You drew", "You placed", "Ani drew", "Ani placed"):
                assert untrue not in page.text, (user, path)


def test_a_game_that_an_operator_ended_says_so(as_moderator, game, ani, smtp, clock):
    ask(as_moderator, game_url(game, "end"))()
    for path in ("", "replay/"):
        assert ENDED in text_of(browser(ani).get(f"/games/{game.id}/{path}"))
    assert [ENDED in text_of_mail(mail) for mail in Post(smtp, clock).after(hours=1)] == [True, True]


def test_a_waiting_table_that_an_operator_closed_says_so(as_moderator, ani, smtp, clock):
    table = lobby.create_table(host=ani, setup=lobby.Setup(seat_count=2)).table
    ask(as_moderator, game_url(table, "end"))()
    assert ENDED in text_of(browser(ani).get(table.get_absolute_url()))
    assert [ENDED in text_of_mail(mail) for mail in Post(smtp, clock).after(hours=1)] == [True]
