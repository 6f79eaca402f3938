from games.clubs.actions import mixing, rounds
from games.clubs.actions.club import create_club


def dealt_club(*, host, names, setup, name="", cut="", start_clocks=True):
    """A club whose first round is dealt in the order of the names, and not by lot."""
    club = create_club(host=host, names=names, setup=setup, name=name)
    pupils = list(club.players.order_by("pk").values_list("pk", flat=True))
    rounds.lay_round(club, mixing.in_order(pupils, club.seat_count), cut)
    if start_clocks:
        rounds.start_clocks(club_id=club.id, by=host, number=1)
    return club
