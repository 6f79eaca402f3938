"""Who has been asked to a table, and who can be."""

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
    is_rematch: bool
    unturned_game: str | None = None  # The game before the rematch, if its last cards are still to be seen.


class SentInvitation(NamedTuple):
    """An invitation as its sender sees it. One to an address never tells whose that is."""

    name: str
    user_id: int | None
    declined: bool


class Friend(NamedTuple):
    id: int
    name: str


def addressed_to(user: User) -> Q:
    """The filter for a user's invitations.

    The address counts too, for someone who signed up after being asked.
    """
    return Q(user=user) | Q(address=user.email) if user.email else Q(user=user)


def open_invitations(user: User) -> QuerySet[Invitation]:
    """A user's unanswered invitations to waiting tables, newest first, with each table's seats."""
    seats = Prefetch("game__seats", Seat.objects.select_related("user"))
    waiting = Invitation.objects.filter(addressed_to(user), declined=False, game__status=Status.WAITING)
    unseated = waiting.exclude(game__seats__user=user).order_by("-created_at", "-pk")
    return unseated.select_related("game", "sender").prefetch_related(seats)


def invitations_for(user: User) -> list[Invited]:
    """A user's newest few open invitations. Answering one brings up the next."""
    senders = {each.game: each.sender.name for each in open_invitations(user)[:MOST_SHOWN]}
    unturned = set(unturned_games(user.pk)) if any(game.rematch_of_id for game in senders) else set()
    return [
        Invited(
            Table.of(game, game.seats.all()),
            sender,
            game.rematch_of_id is not None,
            game.rematch_of_id if game.rematch_of_id in unturned else None,
        )
        for game, sender in senders.items()
    ]


def asked_to(game_id: str) -> list[SentInvitation]:
    rows = Invitation.objects.filter(game_id=game_id).order_by("pk")
    return [
        SentInvitation(address, None, declined) if address else SentInvitation(name, user_id, declined)
        for address, name, user_id, declined in rows.values_list("address", "user__name", "user", "declined")
    ]


def friends_of(user: User) -> list[Friend]:
    """The people whom a user has played with lately, latest first."""
    recent = _seats_played(user).order_by("-pk").values("game")[:RECENT_GAMES]
    seats = Seat.objects.filter(game__in=recent, user__is_active=True)
    # A guest who was let back in is one person, though the lost guest keeps some of the games.
    replaced = Handover.objects.filter(taker__in=seats.values("user")).values("lost")
    others = seats.exclude(user=user).exclude(user__in=replaced)
    rows = others.values_list("user", "user__name").annotate(last=Max("pk")).order_by("-last")
    friends: list[Friend] = []
    for user_id, name, _ in rows[:MOST_SHOWN]:
        friends.append(Friend(user_id, numbered_if_taken(name, [friend.name for friend in friends])))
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
