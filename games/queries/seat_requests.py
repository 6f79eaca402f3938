"""Which seats can be asked for, who answers, and what a browser has asked."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.two_players import look_alike
from games.errors import NotFound
from games.models import Club, Game, Handover, Seat, SeatRequest

from .access import Viewer, Visitor, game_by_id, viewer_of
from .passes import was_given_to
from .table import Table, seats_of

MOST_SHOWN = 12
MOST_NAMESAKES = 4


class Candidate(NamedTuple):
    request_id: int
    name: str
    face: str
    user_id: int | None


class Unanswered(NamedTuple):
    """What one browser has asked, and whom it may mean."""

    id: int
    game_id: str
    revision: int
    code: str
    typed_name: str
    candidates: list[Candidate]


def people_behind(game: Game) -> list[Seat]:
    """Everyone who may hold this game's links, each by their seat at the game or at its latest rematch.

    Someone who was only invited is known by their last seat at a table with the sender.
    """
    own_seats = Seat.objects.filter(is_companion=False, user__is_active=True).select_related("user")
    seats = {seat.user_id: seat for seat in own_seats.filter(game=game)}
    for invitation in game.invitations.exclude(user=None):
        together = own_seats.filter(user=invitation.user_id, game__seats__user=invitation.sender_id)
        if seat := together.order_by("pk").last():
            seats.setdefault(seat.user_id, seat)
    later = own_seats.filter(game__in=rematches_of(game), user__in=seats).order_by("pk")
    return list((seats | {seat.user_id: seat for seat in later}).values())


def guests_to_tap(game: Game) -> list[Seat]:
    """A member signs in instead, and a companion comes back with whoever shares the device."""
    guests = [seat for seat in people_behind(game) if seat.user and seat.user.is_guest]
    return sorted(guests, key=lambda seat: seat.game_id == game.id)  # Those who are invited come first.


def other_self_at(game: Game, user: User | None, name: str) -> Seat | None:
    """Whom a visitor who is about to join may be already: a namesake, or the guest they were let in as."""
    known = people_behind(game)
    if user is None:
        return next(iter(named(known, name)), None)
    lost = set(Handover.objects.filter(taker=user).values_list("lost", flat=True))
    is_expected = any(seat.user == user for seat in known)
    for seat in known:
        if seat.user and (seat.user_id in lost or (look_alike(seat.user, user) and not is_expected)):
            return seat
    return None


def named(seats: Sequence[Seat], name: str) -> list[Seat]:
    return [seat for seat in seats if seat.name.casefold() == name.casefold()]


def seats_meant(game_id: str, name: str) -> list[Seat]:
    """Whose seat someone who gives this name may mean. Few recall the very name, so failing it, any."""
    try:
        seats = people_behind(game_by_id(game_id))
    except NotFound:
        return []
    return named(seats, name) or seats


def last_seat_with_others(user_id: int) -> list[Seat]:
    """A player's latest seat at a table where somebody could vouch for them, if they have one."""
    others = Seat.objects.filter(game=OuterRef("game"), user__is_active=True).exclude(user=user_id)
    seats = Seat.objects.filter(user=user_id, is_companion=False)
    return list(seats.filter(Exists(others)).order_by("-pk")[:1])


def last_seats_of_guests_named(name: str) -> list[Seat]:
    """For somebody with no link at all. A pupil has a card instead."""
    spellings = {name, name.lower(), name.upper(), name.capitalize(), name.title()}
    guests = User.objects.active().filter(is_guest=True, card_code="", name__in=spellings)
    own = Seat.objects.filter(user__in=guests, is_companion=False)
    latest = own.order_by().values("user").annotate(latest=Max("pk")).values("latest")
    return list(Seat.objects.filter(pk__in=latest).order_by("-pk")[:MOST_NAMESAKES])


def rematches_of(game: Game) -> list[Game]:
    """The game's rematch, that one's rematch, and so on."""
    later = [game]
    while rematch := Game.objects.filter(rematch_of=later[-1]).first():
        later.append(rematch)
    return later[1:]


def latest_table_of(game: Game, visitor: Visitor) -> Game | None:
    """The last of a game and its rematches that the visitor plays at or hosts."""
    for table in reversed([game, *rematches_of(game)]):
        with suppress(NotFound):
            viewer = viewer_of(table, seats_of(table), visitor)
            if viewer.is_host or viewer.seats:
                return table
    return None


def guest_who_may_object(game_id: str, visitor: Visitor) -> User | None:
    """The visitor, if their session or their pass shows that a provisional seat here was theirs."""
    now = timezone.now()
    handed_over = Seat.objects.filter(game=game_id, handover__in=Handover.objects.provisional())
    for seat in handed_over.select_related("handover__lost"):
        assert seat.handover
        lost = seat.handover.lost
        if lost.pk == visitor.user_id or any(
            was_given_to(lost, token, seat, now) for token in visitor.passes
        ):
            return lost
    return None


def unanswered_requests() -> QuerySet[SeatRequest]:
    return SeatRequest.objects.filter(answered=False, seat__user__is_guest=True, seat__user__is_active=True)


def answerable_by(user_id: int) -> QuerySet[SeatRequest]:
    """A host answers, or anyone else at the table if the host is the lost one or is gone.

    Nobody vouches for another while their own seat there is provisional.
    """
    at_table = Seat.objects.filter(game=OuterRef("seat__game"))
    provisional = at_table.filter(handover__in=Handover.objects.provisional())
    host_cannot = (
        Q(seat__game__host=None)
        | Q(seat__game__host__is_active=False)
        | Q(seat__game__host=F("seat__user"))
        | Exists(provisional.filter(user=OuterRef("seat__game__host")))
    )
    hosts = Q(seat__game__host=user_id) | Q(seat__game__club__in=Club.objects.run_by(user_id))
    return (
        unanswered_requests()
        .filter(hosts | (host_cannot & Exists(at_table.filter(user=user_id))))
        .exclude(seat__user=user_id)
        .exclude(Exists(provisional.filter(user=user_id)))
    )


def shown_to(user_id: int, answerable: QuerySet[SeatRequest]) -> QuerySet[SeatRequest]:
    """For a name that fits no seat, everyone who may be meant. Or else the one seat on offer gets a yes."""
    also_meant = Q(key__in=answerable.values("key")) & ~Q(typed_name="")
    return unanswered_requests().filter(Q(pk__in=answerable) | also_meant).exclude(seat__user=user_id)


def requests_for_host(host_id: int, *, club_id: str | None = None) -> list[Unanswered]:
    """The oldest few that are this player's to answer. Answering one brings up the next."""
    answerable = answerable_by(host_id).filter(Q(seat__game__club=club_id) if club_id else Q())
    rows = list(
        answerable.select_related("seat__game", "seat__user")
        .defer("seat__game__state")
        .order_by("pk")[:MOST_SHOWN]
    )
    first_rows = {row.key: row for row in reversed(rows)}
    if any(row.typed_name for row in rows):
        rows = list(shown_to(host_id, answerable).filter(key__in=first_rows).select_related("seat__user"))
    return [
        Unanswered(
            id=first.pk,
            game_id=first.seat.game_id,
            revision=first.seat.game.revision,
            code=first.code,
            typed_name=first.typed_name,
            candidates=sorted(
                Candidate(row.pk, row.seat.name, row.seat.shown_face, row.seat.user_id)
                for row in rows
                if row.key == first.key
            ),
        )
        for first in sorted(first_rows.values(), key=lambda row: row.pk)
    ]


def waits_for_answer(table: Table, viewer: Viewer) -> bool:
    """Whether a request at this table is the viewer's to answer. It costs a query only if there is one."""
    own = [table.seats[index].user_id for index in viewer.own_seats]
    user_id = table.host_id if viewer.is_host else next(iter(own), None)
    if user_id is None or not any(seat.asked_back for seat in table.seats):
        return False
    return answerable_by(user_id).filter(seat__game=table.id).exists()


def has_seat_on_loan(game_id: str, user_id: int | None) -> bool:
    """Whether the player was let in here so lately that the lost guest could still come back."""
    own = Seat.objects.filter(game=game_id, user=user_id or 0, came_by_handover=True)
    return own.filter(handover__in=Handover.objects.provisional()).exists()


def requests_held(game_id: str, keys: Sequence[str]) -> QuerySet[SeatRequest]:
    """What a browser has asked for at this table, newest first."""
    return all_requests_held(keys).filter(seat__game_id=game_id)


def has_lost_granted_seat(game_id: str, visitor: Visitor) -> bool:
    """Whether this browser was given a guest's seat at this table, and no longer has it."""
    granted = requests_held(game_id, visitor.passes).filter(approved=True, seat__user__is_guest=True)
    return granted.exclude(seat__user=visitor.user_id or 0).exists()


def all_requests_held(keys: Sequence[str]) -> QuerySet[SeatRequest]:
    ours = [key for key in keys if key.isascii() and key.isalnum()]
    return SeatRequest.objects.filter(key__in=ours).order_by("-pk")
