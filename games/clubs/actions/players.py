"""A club's list of players, as its hosts keep it."""

from django.utils.translation import gettext as _

from accounts.guests import create_guest
from accounts.models import SiteSettings, User
from accounts.models.user import new_card_code
from accounts.names import as_is, clean_name, numbered_if_taken
from games.actions import people
from games.actions.transaction import change_each, lock_user
from games.clubs.queries.players import player_in
from games.errors import Forbidden, Invalid, Refused
from games.models import CardEnd, Club

from .cards import end_card
from .locking import running

MOST_PLAYERS = 100


def add_player(*, club_id: str, by: User, name: str) -> User:
    """A name that the club has is refused, so that a second tap adds nobody."""
    with running(club_id, by) as club:
        check_guests_allowed()
        if club.players.count() >= MOST_PLAYERS:
            raise Invalid(_("A club has room for %(most)d players.") % {"most": MOST_PLAYERS})
        return enrol(club, _unused(club, name))


def rename_player(*, club_id: str, by: User, player_id: int, name: str) -> None:
    with running(club_id, by) as club:
        pupil = _pupil_in(club, player_id)
        people.rename(user=pupil, name=_unused(club, name, but=pupil))


def give_new_cards(*, club_id: str, by: User, player_id: int | None) -> None:
    """To one pupil, or with None to all. Whoever came in with an old card is signed out."""
    with running(club_id, by) as club:
        pupils = (
            list(club.players.filter(is_guest=True)) if player_id is None else [_pupil_in(club, player_id)]
        )
        lock_user(*pupils)
        for pupil in pupils:
            end_card(pupil, CardEnd.REPLACED)
        change_each(club.games.unfinished().filter(seats__user__in=pupils).distinct(), lambda change: None)


def remove_player(*, club_id: str, by: User, player_id: int) -> None:
    """A pupil is deleted with their name. Someone who has an account of their own only leaves the list."""
    with running(club_id, by) as club:
        player = player_in(club, player_id)
        club.players.remove(player)
        if player.is_guest:
            people.delete_account(user=player)


def enrol(club: Club, name: str) -> User:
    # The host's zone serves until the pupil's browser tells its own.
    pupil = create_guest(name, time_zone=club.host.time_zone if club.host else "")
    pupil.card_code = new_card_code()
    pupil.save(update_fields=["card_code"])
    club.players.add(pupil)
    return pupil


def check_guests_allowed() -> None:
    if not SiteSettings.load().guests:
        raise Forbidden(_("A club’s players are guests, and this site has no guests."))


def _pupil_in(club: Club, player_id: int) -> User:
    player = player_in(club, player_id)
    if not player.is_guest:
        raise Refused(_("This player has an account, and looks after it themselves."))
    return player


def _unused(club: Club, name: str, *, but: User | None = None) -> str:
    name = clean_name(name)
    if numbered_if_taken(name, [player.name for player in club.players.all() if player != but]) != name:
        raise Invalid(
            _("%(name)s is in the club already. If this is someone else, add a letter of their last name.")
            % {"name": as_is(name)}
        )
    return name
