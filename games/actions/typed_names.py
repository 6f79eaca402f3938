from django.db.models import Q

from accounts.models import User
from games.models import SeatRequest


def forget_typed_names(*, user: User, **_signal: object) -> None:
    """Someone who is deleted may have spelt their name another way, in asking for their seat."""
    SeatRequest.objects.filter(Q(seat__user=user) | Q(asker=user, answered=True)).update(typed_name="")
