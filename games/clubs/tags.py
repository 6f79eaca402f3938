"""`{% load clubs %}`: what a club adds to the core's pages."""

from django import template
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import User
from games.clubs.queries.clubs import clubs_of
from games.clubs.queries.players import dealt_table_of
from games.clubs.queries.standings import Score, standings_of
from games.models import Club, ClubTable
from games.queries.access import Viewer
from games.queries.pupils import club_of
from games.queries.table import Table, TableSeat

register = template.Library()

RECENT_CLUBS = 3
# Where a pupil may wait between rounds. The table and "My games" hear of a deal by their sockets.
WAITING_PAGES = {
    *("home", "rules", "privacy", "settings", "my_record"),
    *("replay", "house_rules", "fair_shuffle"),
}


@register.simple_tag
def site_has_a_club() -> bool:
    return Club.objects.open().exists()


@register.simple_tag
def recent_clubs(host: User) -> QuerySet[Club]:
    return clubs_of(host)[:RECENT_CLUBS]


@register.simple_tag
def place_in_round(table: Table) -> ClubTable | None:
    """For a game that a club's host dealt. Outside clubs it costs no query."""
    return ClubTable.objects.filter(game=table.id).first() if table.club_id else None


@register.simple_tag
def club_score(dealt: ClubTable, seat: TableSeat) -> Score | None:
    return standings_of(dealt.round.club).score_of(seat.user_id)


@register.simple_tag
def next_club_table(table: Table, viewer: Viewer) -> ClubTable | None:
    """At a club's table that has ended, where its player is wanted now. Elsewhere it costs no query."""
    if not (table.club_id and table.ended_by and viewer.own_seats):
        return None
    return dealt_table_of(table.seats[viewer.own_seats[0]].user_id or 0)


@register.inclusion_tag("clubs/parts/pupils_corner.html")
def pupils_corner(pupil: User) -> dict[str, object]:
    """A pupil's club, their points, and the way to their table."""
    club = club_of(pupil)
    score = standings_of(club).score_of(pupil.pk) if club else None
    return {"club": club, "score": score, "next_table": dealt_table_of(pupil.pk)}


@register.inclusion_tag("clubs/parts/listening.html")
def listen_for_the_deal(request: HttpRequest) -> dict[str, object]:
    listens = request.resolver_match is not None and request.resolver_match.view_name in WAITING_PAGES
    return {"listens": listens, "next_table": dealt_table_of(request.user.pk or 0) if listens else None}


@register.filter
def in_halves(code: str) -> str:
    """A card's code, as it is printed."""
    middle = len(code) // 2
    return f"{code[:middle]} {code[middle:]}"
