"""Asking someone to a table without handing them a link."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games import publishing
from games.errors import Forbidden
from games.models import Invitation
from games.queries.access import Visitor, check_host
from games.queries.invitations import addressed_to, companions_last_time, have_played

from . import seating
from .change import Change
from .notices import announce_invitation
from .transaction import changing


def invite_player(*, game_id: str, sender: User, user_id: int, extra_seats: int | None = None) -> None:
    """Whoever shared their device last time comes along, on up to `extra_seats` if that is given."""
    with changing(game_id) as change:
        check_host(change.viewer(Visitor(sender.pk)))
        user = User.objects.active().filter(pk=user_id).first()
        if not (user and have_played(sender, user)):
            raise Forbidden(_("You can only ask people you have played with."))
        companions = companions_last_time(sender, user.pk)[1]
        ask(change, sender, user, companions=companions[:extra_seats])


def invite_address(*, game_id: str, sender: User, address: str, language: str = "") -> None:
    with changing(game_id) as change:
        check_host(change.viewer(Visitor(sender.pk)))
        if sender.is_guest or not sender.email:
            raise Forbidden(_("You need an account with an email address to send invitations."))
        ask(change, sender, User.objects.active().filter(email=address).first(), address, language=language)


def ask(
    change: Change,
    sender: User,
    user: User | None,
    address: str = "",
    *,
    language: str = "",
    companions: Sequence[str] = (),
) -> None:
    """Invite a user or an address. Nobody is asked to one table twice, even after saying no."""
    earlier = change.game.invitations
    if user and any(seat.user_id == user.pk for seat in change.seats):
        return
    if (earlier.filter(addressed_to(user)) if user else earlier.filter(address=address)).exists():
        return
    seating.check_free_seat(change)
    before = [old for old in seating.seats_moved_on(change.game) if user and old.user == user]
    invitation = Invitation.objects.create(
        game=change.game,
        sender=sender,
        user=user,
        address=address,
        language=language,
        companions=[old.name for old in before if old.is_companion] or list(companions),
    )
    announce_invitation(invitation=invitation)
    change.touched = True
    if user:
        _wake(change.game.id, user)


def decline(*, game_id: str, user: User) -> None:
    with changing(game_id) as change:
        if change.game.invitations.filter(addressed_to(user), declined=False).update(declined=True):
            change.shows = True
            _wake(game_id, user)


def _wake(game_id: str, invited: User) -> None:
    """Redraw the invited user's lists, as `changing` tells only those who are at the table."""
    transaction.on_commit(lambda: publishing.publish(game_id, [invited.pk]), robust=True)
