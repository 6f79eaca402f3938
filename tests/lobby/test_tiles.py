"""What a tile of My games tells, and what it keeps until the cards are turned."""

from games.actions import play, reactions
from games.models import Move, Seat
from games.queries.access import Visitor
from games.queries.lists import games_by_urgency, listing
from games.queries.positions import view_at
from tests.lobby.steps import browser, soup
from tests.support.games import make_move, start_game


def entry_of(user):
    (entry,) = listing(games_by_urgency(user), user.pk, None).entries
    return entry


def tile_of(user):
    (tile,) = soup(browser(user).get("/games/")).select(".tile")
    return tile


def test_the_score_and_the_round_are_those_of_the_last_card_turned(ani, ben):
    game = start_game(ani, ben, play_ahead=True)
    while game.mover:
        game = make_move(game)
    hers, scores = Seat.objects.filter(user=ani), set()
    wins = [move.number for move in Move.objects.all() if "won_round" in str(move.events)]
    for version in [0, *(number - 1 for number in wins), *wins[:-1]]:
        hers.update(turned_to=version, played_ahead_to=game.version)
        entry, view = entry_of(ani), view_at(game.id, version)
        assert (tuple(seat.wins for seat in entry.seats), entry.round) == (view.rounds_won, view.round)
        assert (entry.has_last_cards, entry.ending) == (True, None)
        scores.add(view.rounds_won)
    assert len(scores) >= 3
    hers.update(turned_to=game.version)
    assert entry_of(ani).ending.winner.name == game.seats[game.winner].name


def test_a_tile_counts_my_own_cards_to_turn(ani, ben):
    game = start_game(ani, ben, seed=3, play_ahead=True)
    moves = Move.objects.filter(seat=0).exclude(move="discard").order_by("number")
    assert 2 < len(moves) < game.version
    assert f"{len(moves)} cards to turn" in tile_of(ani).text
    Seat.objects.filter(user=ani).update(turned_to=moves[0].number)
    assert f"{len(moves) - 1} cards to turn" in tile_of(ani).text


def test_a_resignation_waits_behind_the_cards(ani, ben):
    game = start_game(ani, ben, seed=3, play_ahead=True)
    play.resign(game_id=game.id, visitor=Visitor(ben.pk))
    assert "Your last cards are ready" in tile_of(ani).text
    assert entry_of(ani).ending is None
    assert "You resigned" in tile_of(ben).text


def test_a_tile_shows_who_has_reacted_but_not_how(ani, ben, cleo):
    game = start_game(ani, ben, cleo)
    reactions.react(game_id=game.id, visitor=Visitor(ben.pk), phrase="oh_no")
    tile = tile_of(ani)
    assert [sign.parent.bdi.text for sign in tile.select(".reacted")] == ["Ben"]
    assert not any(how in str(tile) for how in ("oh_no", "Oh no"))
    assert not tile_of(ben).select(".reacted")
    ani.seats.get().unheard_reactions.clear()
    assert (len(tile_of(ani).select(".reacted")), len(tile_of(cleo).select(".reacted"))) == (0, 1)


def test_a_table_where_only_my_child_plays_is_listed_as_hers(ani, ben):
    start_game(ben, ani)
    ani.seats.update(is_companion=True, name="Mila", face="chick")
    tile = tile_of(ani)
    assert tile.h2.text.split() == ["Mila,", "Ben"]
    assert tile.img["src"].endswith("/chick.svg")


def test_a_table_shared_with_my_child_is_listed_once(ani, ben):
    start_game(ben, ani, companions=["Mila"])
    assert [name.text for name in tile_of(ani).select(".faces bdi")] == ["Ani", "Mila", "Ben"]
