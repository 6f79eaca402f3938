"""What becomes of a player's circles when they are banned, deleted, or made one with another player."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.circles.queries.circles import circles_of
from games.errors import Refused
from games.models import Circle, Member

from . import members
from .locking import changing_circle, lock_circles_of
from .results import merge_scores


def leave_every_circle(*, user: User, is_banned: bool, **_signal: object) -> None:
    """Whoever is banned has seen the link, and could come back by it under another name."""
    user.circle_invitations.clear()
    for circle_id in lock_circles_of(user):
        with changing_circle(circle_id) as circle:
            if is_banned:
                members.replace_link(circle)
            for member in list(circle.members.present().filter(user=user).order_by("-is_child")):
                members.see_off(circle, member)


def join_memberships(*, guest: User, kept: User, **_signal: object) -> None:
    for circle_id in lock_circles_of(guest, former=True):
        with changing_circle(circle_id) as circle:
            both = circle.members.adults().filter(user__in=(guest, kept))
            if len(both) == 2 and any(member.is_provisional for member in both):
                raise Refused(_("You have only just been let back in. You can do that after three days."))
            for member in list(circle.members.filter(user=guest)):
                give_place(circle, member, kept)
    kept.circle_invitations.add(*guest.circle_invitations.all())
    kept.circle_invitations.remove(*circles_of(kept))


def give_place(circle: Circle, member: Member, user: User) -> Member:
    """Make a member this user's. If they have the same one already, the two become one, with both scores."""
    theirs = circle.members.filter(user=user, is_child=member.is_child).exclude(pk=member.pk)
    same = next((one for one in theirs if one.child_name.casefold() == member.child_name.casefold()), None)
    if same:
        member, gone = sorted((member, same), key=lambda one: (one.left_at is not None, one.joined_at))
        member.is_organiser |= gone.is_organiser
        if gone.left_at is None:  # Whoever plays as one of the two plays on.
            member.rests, member.sits_out = member.rests and gone.rests, member.sits_out and gone.sits_out
        merge_scores(kept=member, gone=gone)
        gone.delete()
    member.user = user
    member.save()
    return member
