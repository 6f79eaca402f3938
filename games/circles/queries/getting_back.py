"""Who can ask to be let back into a circle, and who answers."""

from collections.abc import Sequence

from django.urls import reverse

from accounts.models import User
from accounts.two_players import look_alike
from games.models import Handover, Member
from games.queries.seat_requests import MOST_SHOWN, Candidate, Unanswered, named, unanswered_requests

from .circles import ID, present_in


def guests_among(members: Sequence[Member]) -> list[Member]:
    """Whoever has an account signs in instead, and a child comes back with her parent."""
    return [one for one in members if one.user and one.user.is_guest and not one.is_child]


def members_meant(circle_id: str, name: str) -> list[Member]:
    """Few recall the very name, so failing it, any adult."""
    adults = [one for one in present_in(circle_id) if not one.is_child] if ID.fullmatch(circle_id) else []
    return named(adults, name) or adults


def answerers(member: Member, present: Sequence[Member]) -> list[Member]:
    """The organiser, or any adult if the organiser is the lost one. Nobody vouches while provisional."""
    able = [one for one in present if not (one.is_child or one.is_provisional or one == member)]
    return [one for one in able if one.is_organiser] or able


def requests_for(me: Member, present: Sequence[Member]) -> list[Unanswered]:
    """The oldest few that are this member's to answer.

    For a name that fits nobody they list everyone who may be meant, or the one on offer would get a yes.
    """
    guests = {one.pk: one for one in guests_among(present) if one != me}
    rows = unanswered_requests().filter(member__circle=me.circle_id).order_by("pk")
    asked = [(row, guests[row.member_id]) for row in rows if row.member_id in guests]
    mine = {row.key: row for row, guest in reversed(asked) if me in answerers(guest, present)}
    return [
        Unanswered(
            id=first.pk,
            answer_url=reverse("answer_circle_request", args=[me.circle_id]),
            revisions={f"request {row.pk}": 0 for row, _guest in asked if row.key == first.key},
            code=first.code,
            typed_name=first.typed_name,
            candidates=[
                Candidate(row.pk, guest.name, guest.face, guest.user_id)
                for row, guest in asked
                if row.key == first.key
            ],
        )
        for first in sorted(mine.values(), key=lambda row: row.pk)[:MOST_SHOWN]
    ]


def other_self_in(present: Sequence[Member], user: User | None, name: str) -> Member | None:
    """Whom a visitor who is about to join may be already: a namesake, or the guest they were let in as."""
    adults = [one for one in present if not one.is_child]
    if user is None:
        return next(iter(named(adults, name)), None)
    lost = set(Handover.objects.filter(taker=user).values_list("lost", flat=True))
    return next(
        (one for one in adults if one.user and (one.user_id in lost or look_alike(one.user, user))), None
    )
