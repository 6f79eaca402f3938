"""Who has been asked to a table, and who can be."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Max, Prefetch, Q, QuerySet

from accounts.models import User
from accounts.names import numbered_if_taken
from games.models import Handover, Invitation, Seat, Status
from games.models.pulse import counted_until

from .table import Table
from .turning import unturned_games

MOST_SHOWN = 12
RECENT_GAMES = 200


class Invited(NamedTuple):
    table: Table
    sender: str
    face: str  # The sender's.
    companions: list[str]
    is_rematch: bool
    unturned_game: str | None = None  # The game before the rematch, if its last cards are still to be seen.


class SentInvitation(NamedTuple):
    """An invitation as its sender sees it. One to an address never tells whose that is."""

    name: str
    user_id: int | None
    declined: bool
    companions: list[str]
    face: str = ""


class Friend(NamedTuple):
    id: int
    name: str
    face: str


def addressed_to(user: User) -> Q:
    """The filter for a user's invitations.

    The address counts too, for someone who signed up after being asked.
    """
    return Q(user=user) | Q(address=user.email) if user.email else Q(user=user)


def open_invitations(user: User) -> QuerySet[Invitation]:
    """A user's unanswered invitations to waiting tables, newest first, with all that they show."""
    seats = Prefetch("game__seats", Seat.objects.select_related("user"))
    waiting = Invitation.objects.filter(addressed_to(user), declined=False, game__status=Status.WAITING)
    unseated = waiting.exclude(game__seats__user=user).order_by("-created_at", "-pk")
    return unseated.select_related("game", "sender").prefetch_related(seats, "game__invitations")


def invitations_for(user: User) -> list[Invited]:
    """A user's newest few open invitations. Answering one brings up the next."""
    shown = list(open_invitations(user)[:MOST_SHOWN])
    unturned = set(unturned_games(user.pk)) if any(each.game.rematch_of_id for each in shown) else set()
    return [
        Invited(
            table := Table.of(each.game, each.game.seats.all()),
            each.sender.name,
            each.sender.face,
            coming_along(each, table, each.game.invitations.all()),
            each.game.rematch_of_id is not None,
            each.game.rematch_of_id if each.game.rematch_of_id in unturned else None,
        )
        for each in shown
    ]


def asked_to(table: Table) -> list[SentInvitation]:
    """Those who were asked and have no seat. A namesake of somebody who is coming gets a number."""
    invitations = _unseated(table, Invitation.objects.filter(game=table.id).select_related("user"))
    names = [seat.name for seat in table.seats] + [name for one in invitations for name in one.companions]
    asked = []
    for one in invitations:
        if one.user and not one.address:
            names.append(numbered_if_taken(one.user.name, names))
            companions = coming_along(one, table, invitations)
            asked.append(SentInvitation(names[-1], one.user_id, one.declined, companions, one.user.face))
        else:
            asked.append(SentInvitation(one.address, None, one.declined, []))
    return asked


def coming_along(invitation: Invitation, table: Table, all_invitations: Iterable[Invitation]) -> list[str]:
    """The companions who would sit down with the invited person now.

    A seat is counted for each person who was asked, and then for companions, in the order of asking.
    A child who is at the table already, or comes with somebody else, does not come twice.
    """
    others = [one for one in _unseated(table, all_invitations) if one != invitation and not one.declined]
    earlier = [one for one in others if invitation.pk is None or one.pk < invitation.pk]
    room = max(table.seat_count - len(table.seats) - len(others) - 1, 0)
    counted = {seat.name.casefold() for seat in table.seats}
    for one in [*earlier, invitation]:
        names = [name for name in one.companions if name.casefold() not in counted][:room]
        counted.update(name.casefold() for name in names)
        room -= len(names)
    return names


def friends_of(user: User) -> list[Friend]:
    """The people whom a user has played with lately, latest first."""
    recent = _seats_played(user).order_by("-pk").values("game")[:RECENT_GAMES]
    seats = Seat.objects.filter(game__in=recent, user__is_active=True)
    # A guest who was let back in is one person, though the lost guest keeps some of the games.
    replaced = Handover.objects.filter(taker__in=seats.values("user")).values("lost")
    others = seats.exclude(user=user).exclude(user__in=replaced)
    rows = others.values_list("user", "user__name", "user__face").annotate(last=Max("pk")).order_by("-last")
    friends: list[Friend] = []
    for user_id, name, face, _ in rows[:MOST_SHOWN]:
        friends.append(Friend(user_id, numbered_if_taken(name, [friend.name for friend in friends]), face))
    return friends


def companions_last_time(user: User, friend_id: int) -> tuple[list[str], list[str]]:
    """Who shared the user's device, and who the friend's, when the two last played together."""
    last = _seats_played(user).filter(game__seats__user=friend_id).order_by("-pk").values("game")[:1]
    seats = list(Seat.objects.filter(game__in=last, is_companion=True).exclude(name=""))
    return (
        [seat.name for seat in seats if seat.user_id == user.pk],
        [seat.name for seat in seats if seat.user_id == friend_id],
    )


def hosts_who_freed(user: User) -> list[str]:
    """The names of those who have lately freed a seat of this user's."""
    lately = user.freed_seats.filter(shown_until__gt=counted_until()).exclude(game__host=None)
    return list(lately.values_list("game__host__name", flat=True).distinct()[:MOST_SHOWN])


def have_played(user: User, other: User) -> bool:
    return _seats_played(user).filter(game__seats__user=other).exists()


def rematch_asked_by(game_id: str) -> str | None:
    """The name of whoever waits at this game's rematch, if anyone does."""
    people = Seat.objects.filter(game__rematch_of=game_id, bot="", is_companion=False)
    return people.filter(game__status=Status.WAITING).order_by("pk").values_list("name", flat=True).first()


def _seats_played(user: User) -> QuerySet[Seat]:
    return Seat.objects.filter(user=user, game__started_at__isnull=False)


def _unseated(table: Table, invitations: Iterable[Invitation]) -> list[Invitation]:
    """Joining deletes an invitation, but a seat can also come to a player by a handover or a sign-in."""
    seated = {seat.user_id for seat in table.seats if seat.user_id}
    return sorted((one for one in invitations if one.user_id not in seated), key=lambda one: one.pk)
