"""What the core must know of who is in a circle."""

from accounts.models import User
from games.models import Game, Member


def adults_of(circle_id: str) -> list[int]:
    """Their users' ids."""
    return list(Member.objects.adults().filter(circle=circle_id).values_list("user", flat=True))


def share_a_circle(one: User, other: User) -> bool:
    return one.memberships.adults().filter(circle__in=other.memberships.adults().values("circle")).exists()


def has_a_place(user: User) -> bool:
    """Whether there is a game or a circle that would be lost with this player."""
    return Game.objects.of(user).exists() or user.memberships.present().exists()
