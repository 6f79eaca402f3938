"""Who organises a circle."""

from games.models import Circle, Member
from games.notices.circles import tell_organiser


def settle_organiser(circle: Circle) -> None:
    """If the organiser is gone or resting, the longest-standing active adult takes over."""
    adults = list(circle.members.adults().order_by("joined_at", "pk"))
    organiser = next((adult for adult in adults if adult.is_organiser), None)
    if organiser and not organiser.rests:
        return
    heir = min(adults, key=lambda one: (one.is_provisional, one.rests, one.sits_out), default=None)
    if heir and not (organiser and (heir.is_provisional or heir.rests or heir.sits_out)):
        make_organiser(heir)


def make_organiser(member: Member) -> None:
    Member.objects.filter(circle=member.circle_id, is_organiser=True).update(is_organiser=False)
    member.is_organiser = True
    member.save(update_fields=["is_organiser"])
    tell_organiser(member)
