from django.db.models import F

from games.models import Seat


def games_waiting_for(user_id: int) -> list[str]:
    """The ids of the games in which it is a user's turn, in a fixed order so that one can go round them."""
    seats = Seat.objects.filter(user_id=user_id, resigned=False, game__to_move=F("index"))
    return sorted(seats.values_list("game_id", flat=True))
