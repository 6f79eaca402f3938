"""The end of a club, and what becomes of one whose host is banned or deleted."""

from django.db import transaction

from accounts.models.user import User, lock_all
from games.models import CardEnd, Club

from .cards import end_card
from .erasing import SECONDS_IN_A_REQUEST, erase_club


def close_club(club: Club) -> None:
    """Shut everyone out of a locked club at once. It is erased after the commit, or else by the sweep."""
    pupils = club.players.filter(is_guest=True)
    for pupil in lock_all(pupils):
        end_card(pupil, CardEnd.CLUB_DELETED)
    pupils.update(is_active=False)
    club.co_hosts.clear()
    club.host, club.creation_key = None, ""
    club.save(update_fields=["host", "creation_key"])
    transaction.on_commit(lambda: erase_club(club.pk, seconds=SECONDS_IN_A_REQUEST), robust=True)


def before_ban(*, user: User, **_signal: object) -> None:
    """A host has seen the link for a helper and their players' cards, and each card signs a pupil in."""
    _replace_links_seen_by(user)
    players = Club.objects.run_by(user.pk).values("players")
    for pupil in User.objects.filter(is_guest=True, pk__in=players).order_by("pk"):
        end_card(pupil, CardEnd.STOPPED)
    if user.is_pupil:
        end_card(user, CardEnd.STOPPED)


def before_deletion(*, user: User, **_signal: object) -> None:
    """Each club of a host who is deleted goes to a co-host, or else with them."""
    if user.is_pupil:
        end_card(user, CardEnd.REMOVED)
        return
    _replace_links_seen_by(user)
    for club in user.clubs.order_by("pk"):
        if heir := club.co_hosts.filter(is_active=True).order_by("pk").first():
            club.co_hosts.remove(heir)
            club.games.filter(host=user).update(host=heir)
            club.host, club.creation_key = heir, ""
            club.save(update_fields=["host", "creation_key"])
        else:
            close_club(club)


def _replace_links_seen_by(user: User) -> None:
    """This also locks their clubs."""
    for club in Club.objects.run_by(user.pk).select_for_update(no_key=True).order_by("pk"):
        club.replace_co_host_key()
