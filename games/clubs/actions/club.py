"""Making a club, changing it, sharing it and deleting it."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.actions.lobby import Setup
from games.actions.transaction import lock_user
from games.clubs.queries.clubs import club_to_share
from games.engine.rules import SEAT_COUNTS
from games.errors import Forbidden, Invalid
from games.models import Club

from . import ending, players
from .locking import running


@transaction.atomic
def create_club(
    *, host: User, names: Sequence[str], setup: Setup, creation_key: str = "", name: str = ""
) -> Club:
    """Make a club of new pupils. `setup.seat_count` is the size of table to aim for."""
    lock_user(host)
    if creation_key and (earlier := host.clubs.filter(creation_key=creation_key).first()):
        return earlier
    players.check_guests_allowed()
    if not SEAT_COUNTS[0] <= len(names) <= players.MOST_PLAYERS:
        raise Invalid(
            _("A club needs 2 to %(most)d names, and this list has %(count)d.")
            % {"most": players.MOST_PLAYERS, "count": len(names)}
        )
    club = Club(host=host, creation_key=creation_key)
    _save(club, name, setup)
    for pupil_name in names:
        players.enrol(club, pupil_name)
    return club


def change_club(*, club_id: str, by: User, name: str, setup: Setup) -> None:
    """The settings hold from the next deal on."""
    with running(club_id, by) as club:
        _save(club, name, setup)


@transaction.atomic
def become_co_host(*, key: str, user: User) -> Club:
    """The link serves one member: it is replaced as it is used."""
    if user.is_guest:
        raise Forbidden(_("You need an account to help run a club."))
    club = club_to_share(key, lock=True)
    if not Club.objects.run_by(user.pk).filter(pk=club.pk).exists():
        club.co_hosts.add(user)
        club.replace_co_host_key()
    return club


def remove_co_host(*, club_id: str, by: User, user_id: int) -> None:
    """The host removes any co-host, and a co-host only themselves. The link that they saw stops working."""
    with running(club_id, by) as club:
        if by.pk != user_id:
            _check_is_the_host(club, by)
        if club.co_hosts.filter(pk=user_id).exists():
            club.co_hosts.remove(user_id)
            club.replace_co_host_key()


def replace_co_host_link(*, club_id: str, by: User) -> None:
    with running(club_id, by) as club:
        club.replace_co_host_key()


def delete_club(*, club_id: str, by: User) -> bool:
    """Returns whether all of it is gone. A large club is closed at once, and erased soon after."""
    with running(club_id, by) as club:
        _check_is_the_host(club, by)
        ending.close_club(club)
    return not Club.objects.filter(pk=club_id).exists()


def _save(club: Club, name: str, setup: Setup) -> None:
    club.name, club.seat_count, club.rules = name, setup.seat_count, setup.rules.to_json()
    club.turn_seconds, club.on_timeout = setup.turn_seconds, setup.on_timeout
    club.save()


def _check_is_the_host(club: Club, user: User) -> None:
    if club.host_id != user.pk:
        raise Forbidden(_("Only the host can do that."))
