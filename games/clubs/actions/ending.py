"""The end of a club, and what becomes of one whose host is banned or deleted."""

from accounts.models import User
from accounts.sessions import revoke_everything
from games.actions import people
from games.models import Club

from .rounds import abandon_games


def erase_club(club: Club) -> None:
    """Delete a club with its pupils, and those of its games that nobody else played in."""
    abandon_games(club.games.all())
    pupils = club.players.filter(is_guest=True)
    others = User.objects.exclude(pk__in=pupils)
    club.games.exclude(seats__user__in=others).delete()
    for pupil in pupils.order_by("pk"):
        people.delete_account(user=pupil)
    club.delete()


def revoke_cards_seen_by(*, user: User, **_signal: object) -> None:
    """A host has seen their players' cards, and each card signs a pupil in."""
    players = Club.objects.run_by(user.pk).values("players")
    for pupil in User.objects.filter(is_guest=True, pk__in=players).order_by("pk"):
        revoke_everything(pupil)


def pass_on_or_erase_clubs(*, user: User, **_signal: object) -> None:
    """Each club of a host who is deleted goes to a co-host, or else with them."""
    for club in user.clubs.select_for_update(no_key=True).order_by("pk"):
        if heir := club.co_hosts.filter(is_active=True).order_by("pk").first():
            club.co_hosts.remove(heir)
            club.games.filter(host=user).update(host=heir)
            club.host, club.creation_key = heir, ""
            club.save(update_fields=["host", "creation_key"])
        else:
            erase_club(club)
