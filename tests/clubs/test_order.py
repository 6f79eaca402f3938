from games.actions.lobby import Setup
from games.clubs.queries.players import players_of
from tests.support.clubs import dealt_club


def test_a_letter_with_an_accent_is_sorted_with_the_plain_one(ani):
    names = ["Hugo", "Íñigo", "Iris", "Özlem", "Paul", "Екатерина", "Ёлка", "Яков"]
    club = dealt_club(host=ani, names=names[::-1], setup=Setup(seat_count=2))
    assert [player.name for player in players_of(club)] == names
