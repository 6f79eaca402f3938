from games.actions import lobby, people
from games.queries.access import Visitor
from tests.support.games import start_game
from tests.support.post import heads

REMINDER = ["ani: Reminder: your game with Ben is waiting"]


def test_a_vacation_after_the_reminder_ends_with_another(post, ani, ben):
    start_game(ani, ben, on_timeout="forfeit")
    post.after(minutes=2)
    assert heads(post.after(hours=19)) == REMINDER
    people.start_vacation(user=ani, days=14)
    assert post.after(days=13, hours=23) == []
    assert heads(post.after(hours=1)) == REMINDER


def test_a_host_who_cancels_is_not_mailed_about_it(post, ani, ben):
    table = lobby.create_table(host=ani, setup=lobby.Setup(seat_count=3)).table
    lobby.join(invite=table.invite, user=ben)
    lobby.cancel(game_id=table.id, visitor=Visitor(ani.pk))
    assert heads(post.after(minutes=2)) == ["ben: Your table was closed"]
