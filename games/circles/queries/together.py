"""People who keep playing each other, and have no circle yet."""

from collections import defaultdict

from django.db.models import Exists, OuterRef, Q

from games.models import Circle, Game, Handover, Member, Seat, Status
from games.queries.table import Table
from games.queries.together import people_at

GAMES_LOOKED_AT = 50


def could_be_a_circle(table: Table) -> bool:
    """Whether it is a finished game of several people, none of whom has gone. It costs no query."""
    people = [seat for seat in table.seats if not seat.bot]
    is_played_out = bool(table.ended_by and table.view and not table.club_id)
    return is_played_out and len(people) > 1 and all(seat.user_id for seat in people)


def have_played_twice(table: Table) -> bool:
    """Whether exactly these people have finished another game. A seat on loan proves nothing."""
    games = Game.objects.filter(status=Status.FINISHED, started_at__isnull=False)
    for user_id in _users_at(table):
        games = games.played_by(user_id)
    on_loan = Exists(Handover.objects.provisional().filter(pk=OuterRef("handover")))
    latest = games.order_by("-finished_at").values("pk")[:GAMES_LOOKED_AT]
    lineups = defaultdict(list)
    for seat in Seat.objects.filter(~on_loan, game__in=latest):
        lineups[seat.game_id].append(seat)
    return sum(people_at(seats) == people_at(table.seats) for seats in lineups.values()) > 1


def circle_of_table(table: Table) -> Circle | None:
    """The circle that was started from this game, or else one that all its players are in or invited to."""
    has_them_all = Q()
    for user_id in _users_at(table):
        theirs = Member.objects.adults().filter(user=user_id).values("circle")
        invitations = Circle.invited.through.objects.filter(user=user_id).values("circle")
        has_them_all &= Q(pk__in=theirs) | Q(pk__in=invitations)
    return Circle.objects.filter(Q(began_with=table.id) | has_them_all).order_by("created_at").first()


def _users_at(table: Table) -> set[int]:
    return {seat.user_id for seat in table.seats if seat.user_id}
