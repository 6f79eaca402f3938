"""Who runs the site. An admin has every right, and a moderator those of one group."""

from enum import StrEnum

from accounts.models import User

MODERATORS = "Moderators"


class Role(StrEnum):
    GUEST = "guest"
    MEMBER = "member"
    MODERATOR = "moderator"
    ADMIN = "admin"


def role_of(user: User) -> Role:
    if user.is_staff:
        return Role.ADMIN if user.is_superuser else Role.MODERATOR
    return Role.GUEST if user.is_guest else Role.MEMBER
