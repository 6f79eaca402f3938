"""What the core must know of clubs: pupils are children in a host's care, and meet no outsiders.

Which pages a pupil may open is in `games.clubs.middleware`.
"""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from games.errors import Forbidden
from games.models import Club, Game

from .table import Table

NOT_FOR_PUPILS = gettext_lazy("A club’s card can’t do that. Ask the person who runs your club.")


def check_not_pupil(user: User) -> None:
    if user.is_pupil:
        raise Forbidden(str(NOT_FOR_PUPILS))


def check_may_sit(user: User, game: Game) -> None:
    """A club's tables are for its own players and hosts, and its pupils sit at no others."""
    if game.club_id is None:
        if user.is_pupil:
            raise Forbidden(_("A club’s card is for playing in the club, or against bots."))
        return
    club = Club.objects.filter(pk=game.club_id)
    if not (club.filter(players=user).exists() or club.run_by(user.pk).exists()):
        raise Forbidden(_("This table is for the players of a club."))


def has_a_pupil(table: Table) -> bool:
    """Costs a query only if a guest sits there."""
    guests = User.objects.filter(pk__in=[seat.user_id for seat in table.seats if seat.is_guest])
    return guests.exclude(card_code="").exists()


def club_of(pupil: User) -> Club | None:
    return Club.objects.filter(players=pupil).first()


def is_pupil_of(guest: User, host: User) -> bool:
    return Club.objects.run_by(host.pk).filter(players=guest).exists()
