"""Making and filling a table. Forms refuse much of this first, but the actions do not count on that."""

import pytest

from accounts.models import User
from games.actions import lobby, play, seating
from games.errors import Cancelled, Forbidden, Full, Invalid, Refused, TooManyGames
from games.models import Game, Invitation, Seat
from games.queries.access import Visitor
from tests.lobby.steps import names_at, waiting_table
from tests.support.games import current, start_game


def by(user, table):
    return {"game_id": table.id, "visitor": Visitor(user.pk)}


def join(table, user, **options):
    return lobby.join(invite=table.invite, user=user, **options).table


@pytest.mark.parametrize(
    ("setup", "cut", "said"),
    [
        (lobby.Setup(seat_count=1), "", "2 to 4 seats"),
        (lobby.Setup(seat_count=5), "", "2 to 4 seats"),
        (lobby.Setup(seat_count=2, bots=["easy"], companions=["Kid"]), "", "no seat for you"),
        (lobby.Setup(seat_count=2), "two words", "English letters"),
    ],
)
def test_a_table_that_cannot_be_is_not_made(ani, setup, cut, said):
    with pytest.raises(Invalid, match=said):
        lobby.create_table(host=ani, setup=setup, cut=cut)
    assert not Game.objects.exists()


def test_a_table_keeps_the_hosts_cut_and_choice_to_list_it(ani):
    table = lobby.create_table(host=ani, setup=lobby.Setup(seat_count=2, listed=True), cut="mine").table
    assert (table.listed, table.seats[0].cut, table.seats[0].cut_after_commitment) == (True, "mine", False)


def test_tables_made_without_a_key_are_different_tables(ani):
    assert waiting_table(ani).id != waiting_table(ani).id


def test_people_sit_down_under_their_latest_names(ani, ben):
    User.objects.filter(pk=ani.pk).update(name="Anna")
    User.objects.filter(pk=ben.pk).update(name="Benny")
    assert names_at(join(waiting_table(ani), ben)) == ["Benny", "Anna"]


@pytest.mark.parametrize(
    ("cut", "saw", "counts"), [("x", True, True), ("x", False, False), ("", True, False)]
)
def test_a_cut_proves_something_only_if_made_after_seeing_the_commitment(ani, ben, cut, saw, counts):
    assert join(waiting_table(ani), ben, cut=cut, saw_commitment=saw).seats[0].cut_after_commitment is counts


def test_joining_answers_that_players_invitation_alone(ani, ben, cleo):
    table = waiting_table(ani, 3)
    for user in (ben, cleo):
        Invitation.objects.create(game_id=table.id, sender=ani, user=user)
    join(table, ben)
    assert Invitation.objects.get().user == cleo


def test_joining_gives_a_waiting_table_its_60_days_again(clock, ani, ben):
    table = waiting_table(ani, 3)
    clock.shift(100)
    assert (join(table, ben).abandoned_at - table.abandoned_at).seconds == 100


def test_a_cancelled_table_says_so_and_a_played_one_is_full(ani, ben, cleo):
    cancelled, played = waiting_table(ani), start_game(ani, ben)
    lobby.cancel(**by(ani, cancelled))
    play.resign(**by(ani, played))
    for table, refusal in [(cancelled, Cancelled), (played, Full)]:
        with pytest.raises(refusal):
            join(table, cleo)


def test_no_bot_is_added_after_the_deal(ani, ben):
    with pytest.raises(Full):
        lobby.add_bot(**by(ani, start_game(ben, ani)), level="easy", bots_seen=0)


def test_each_table_has_its_own_secret_of_32_bytes(ani):
    for _ in range(2):
        waiting_table(ani)
    first, second = (bytes.fromhex(game.secret) for game in Game.objects.all())
    assert (len(first), first == second) == (32, False)


def test_a_player_has_at_most_200_games_going(ani, ben):
    games = Game.objects.bulk_create(Game(seat_count=2, rules={}) for _ in range(199))
    Seat.objects.bulk_create(Seat(game=game, user=ani) for game in games)
    waiting_table(ani)
    with pytest.raises(TooManyGames, match="200"):
        join(waiting_table(ben), ani)


def test_only_games_that_one_still_plays_count_and_each_counts_once(ani, ben, cleo, monkeypatch):
    play.resign(**by(ani, start_game(ani, ben, cleo)))
    lobby.cancel(**by(ani, waiting_table(ani)))
    waiting_table(ani, 3, companions=["Kid"])
    monkeypatch.setattr(seating, "MAX_UNFINISHED_GAMES", 2)
    waiting_table(ani)
    with pytest.raises(TooManyGames):
        waiting_table(ani)


def test_each_bot_has_its_own_name(ani):
    assert names_at(waiting_table(ani, 4, bots=["easy"] * 3)) == ["Ani", "Tinny", "Rusty", "Bolt"]


def test_the_hosts_companion_sits_after_the_host_and_can_fill_the_table(ani):
    table = lobby.add_companion(**by(ani, waiting_table(ani)), name="Kid").table
    assert (names_at(table), table.status) == (["Ani", "Kid"], "playing")


@pytest.mark.parametrize(
    ("others", "stays"), [({"companions": ["Kid", "Mia"]}, "Mia"), ({"bots": ["easy", "easy"]}, "Rusty")]
)
def test_freeing_a_companions_or_a_bots_seat_frees_no_other_even_when_done_twice(ani, others, stays):
    table = waiting_table(ani, 4, **others)
    for _ in range(2):
        lobby.free_seat(**by(ani, table), seat_id=table.seats[1].id)
    assert (names_at(table), current(table).status) == (["Ani", stays], "waiting")


def test_only_the_host_frees_anothers_seat_starts_or_cancels(ani, ben):
    table = join(waiting_table(ani, 3), ben)
    with pytest.raises(Forbidden):
        lobby.free_seat(**by(ben, table), seat_id=table.seats[1].id)
    for action in (lobby.start_now, lobby.cancel):
        with pytest.raises(Forbidden):
            action(**by(ben, table))


def test_a_cancelled_table_stays_as_it_is(ani, ben):
    table = lobby.cancel(**by(ani, join(waiting_table(ani, 3), ben))).table
    lobby.free_seat(**by(ani, table), seat_id=table.seats[0].id)
    lobby.start_now(**by(ani, table))
    lobby.cancel(**by(ani, table))
    assert current(table) == table


def test_a_started_game_is_not_dealt_again_or_cancelled(ani, ben):
    game = start_game(ben, ani)
    assert lobby.start_now(**by(ani, game), cut="other").table == game
    with pytest.raises(Refused, match="has started"):
        lobby.cancel(**by(ani, game))


@pytest.mark.parametrize(("cut", "kept"), [("", ("first", False)), ("second", ("second", True))])
def test_starting_early_can_replace_the_hosts_own_cut(ani, cut, kept):
    setup = lobby.Setup(seat_count=4, companions=["Kid"], bots=["easy"])
    table = lobby.create_table(host=ani, setup=setup, cut="first").table
    with pytest.raises(Invalid):
        lobby.start_now(**by(ani, table), cut="two words")
    seats = lobby.start_now(**by(ani, table), cut=cut).table.seats
    assert [(seat.cut, seat.cut_after_commitment) for seat in seats] == [kept, ("", False), ("", False)]


def test_bots_alone_are_not_dealt_to(ani):
    table = waiting_table(ani, 4, bots=["easy", "easy"])
    Seat.objects.filter(user=ani).delete()
    with pytest.raises(Refused, match="two players"):
        lobby.start_now(**by(ani, table))
