"""Finding a club, for those who run it."""

from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.errors import NotFound
from games.models import Club


def clubs_of(host: User) -> QuerySet[Club]:
    """Those that a member hosts or co-hosts, newest first."""
    return Club.objects.run_by(host.pk).annotate(player_count=Count("players")).order_by("-created_at")


def find_club(club_id: str, host_id: int | None, *, lock: bool = False) -> Club:
    clubs = Club.objects.select_for_update(no_key=True) if lock else Club.objects.all()
    is_an_id = club_id.isascii() and club_id.isalnum()
    if is_an_id and (club := clubs.run_by(host_id or 0).filter(pk=club_id).first()):
        return club
    raise NotFound(_("There is no such club, or it isn’t yours to see."))


def club_to_share(key: str, *, lock: bool = False) -> Club:
    clubs = Club.objects.select_for_update(no_key=True) if lock else Club.objects.all()
    if club := clubs.open().filter(co_host_key=key).first():
        return club
    raise NotFound(
        _("This link has been used or replaced, or its club is gone. Ask the club’s host for a new one.")
    )
