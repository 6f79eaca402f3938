import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.guests import create_guest
from games.actions import invitations, people
from games.engine.rules import PRESETS
from games.engine.state import State
from games.models import Game
from games.queries import lists
from tests.lobby.asking import request_seat
from tests.lobby.steps import ODD_NAME, ODD_NAME_AS_HTML, browser, invite_url, waiting_table
from tests.support.games import play_to_end, start_game
from tests.support.hidden import with_other_hidden_cards


def shown(client, query=""):
    return re.findall(r'id="game-(\w+)"', client.get(f"/games/{query}").text)


def test_games_that_wait_for_me_come_first_by_deadline(ani, ben, cleo):
    over = play_to_end(start_game(ani, ben, rules=PRESETS["quick"]))
    relaxed = start_game(ani, ben, turn_seconds=None, companions=["Mia"])
    urgent, theirs, waiting = start_game(ani, ben, turn_seconds=60), start_game(ben, ani), waiting_table(ani)
    start_game(ben, cleo)
    assert shown(browser(ani)) == [game.id for game in (urgent, relaxed, theirs, waiting, over)]


def test_a_companions_turn_is_mine(ani, ben):
    theirs = start_game(ben, ani, turn_seconds=60)
    childs = start_game(ben, ani, companions=["Mia"])
    Game.objects.filter(pk=childs.id).update(to_move=2)
    assert shown(browser(ani)) == [childs.id, theirs.id]


def test_the_list_is_paged_and_its_queries_do_not_grow(ani, ben):
    def add():
        start_game(ani, ben, play_ahead=True)
        invitations.invite_player(game_id=waiting_table(ben).id, sender=ben, user_id=ani.pk)
        lost = start_game(create_guest("Mia"), ani)
        request_seat(lost.seats[0], lost.id)

    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get("/games/")
        return len(made)

    client = browser(ani)
    add()
    queries()
    few = queries()
    for _ in range(9):
        add()
    assert queries() == few <= 18
    first, second = shown(client), shown(client, "?page=2")
    assert (len(first), len({*first, *second})) == (lists.PAGE_SIZE, 20)
    assert shown(client, "?page=nonsense") == first


def test_hidden_cards_make_no_difference(ani, ben):
    def pages():
        texts = [client.get("/games/").text, browser().get(invite_url(table)).text]
        return [re.sub(r'value="\w{64}"|name="clock".*', "", text) for text in texts]

    table, client = start_game(ani, ben, turn_seconds=None), browser(ani)
    before, game = pages(), Game.objects.get()
    other = with_other_hidden_cards(State.from_json(game.state, game.house_rules))
    Game.objects.update(state=other.to_json())
    assert pages() == before
    assert game.secret not in "".join(before)


def test_names_stay_text_on_every_page(ani, ben):
    people.rename(user=ben, name=ODD_NAME)
    start_game(ben, ani)
    theirs, mine = waiting_table(ben, seats=3, companions=[ODD_NAME]), waiting_table(ani)
    invitations.invite_player(game_id=theirs.id, sender=ben, user_id=ani.pk)
    invitations.invite_player(game_id=mine.id, sender=ani, user_id=ben.pk)
    pages = [(ani, url) for url in ("/games/", "/new/", invite_url(theirs), mine.get_absolute_url())]
    for user, url in [*pages, (ben, theirs.get_absolute_url()), (ben, "/new/"), (ben, invite_url(mine))]:
        text = browser(user).get(url).text
        assert ODD_NAME_AS_HTML in text, url
        assert "<b>Zoë" not in text, url
