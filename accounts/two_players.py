"""A browser has shown that it may be two players. Only its person knows whether both are them, so we ask."""

from django.http import HttpRequest

from accounts.models import User
from accounts.sign_in_links import personal_token, user_for_personal_token

# The session's key for the other player, until the question is answered.
OTHER = "guest_to_adopt"


def may_be_joined(one: User, other: User) -> bool:
    """Never two members, and never a pupil."""
    are_free = all(user.is_active and not user.is_pupil for user in (one, other))
    return one != other and are_free and (one.is_guest or other.is_guest)


def look_alike(one: User, other: User) -> bool:
    return may_be_joined(one, other) and one.name.casefold() == other.name.casefold()


def ask_about(request: HttpRequest, user: User, other: User) -> None:
    """Call it only with proof of both: a session, a completed sign-in, or a guest's mailbox."""
    guest = other if other.is_guest else user
    is_at_stake = look_alike(user, other) or guest.seats.exists() or guest.memberships.present().exists()
    if may_be_joined(user, other) and is_at_stake:
        # Their token, not their id: revoking their access withdraws the question too.
        request.session[OTHER] = personal_token(other)


def ask_about_namesake(request: HttpRequest, user: User, address: str) -> None:
    """For a browser that has shown that it can read this address, which is all that a guest there needs."""
    for guest in User.objects.reached_at(address).filter(is_guest=True):
        if look_alike(user, guest):
            ask_about(request, user, guest)


def asked_about(request: HttpRequest) -> User | None:
    return user_for_personal_token(request.session.get(OTHER, ""))
