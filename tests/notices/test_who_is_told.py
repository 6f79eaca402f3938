import re

from accounts.models import User
from games.actions import lobby, people
from games.queries.access import Visitor
from tests.lobby.steps import waiting_table
from tests.support.games import start_game
from tests.support.post import heads
from tests.support.smtp import text_of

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


def test_whoever_loses_their_seat_to_the_host_is_told_unless_they_are_back(post, client, ani, ben, cleo, dev):
    table = waiting_table(ani, 4)
    for user, by in [(ben, ani), (cleo, cleo), (dev, ani)]:
        seat = lobby.join(invite=table.invite, user=user).table.seats[0]
        lobby.free_seat(game_id=table.id, visitor=Visitor(by.pk), seat_id=seat.id)
    lobby.join(invite=table.invite, user=dev)
    (mail,) = post.collect()
    assert heads([mail]) == ["ben: The host freed your seat"]
    assert "no longer at the table of Ani" in text_of(mail)
    assert (table.invite in text_of(mail), "Dev" in text_of(mail)) == (False, False)
    client.post(re.search(r"Stop these emails: (\S+)", text_of(mail))[1])
    assert User.objects.get(mail_mode="none") == ben
