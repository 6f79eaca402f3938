"""`{% load circles %}`: what circles add to the core's pages, and the parts of their own."""

from datetime import date

from django import template
from django.template import Context

from accounts.languages import with_my_preview
from accounts.models import User
from games.circles.queries.circles import circles_open_to
from games.circles.queries.together import circle_of_table, could_be_a_circle, have_played_twice
from games.models import Circle, Member
from games.notices.links import absolute
from games.queries.access import Viewer
from games.queries.table import Table
from games.story.times import month_text

register = template.Library()


@register.inclusion_tag("circles/parts/my_circles.html")
def my_circles(user: User) -> dict[str, object]:
    """For "My games": the way to each circle, and to those that have invited the player."""
    return {"circles": [] if user.is_pupil else circles_open_to(user)}


@register.simple_tag
def dealt_by_my_circle(table: Table, viewer: Viewer) -> Circle | None:
    """For a finished game, whose result then offers "Next game". Only a game with no host costs a query."""
    if table.host_id or not (table.ended_by and viewer.own_seats):
        return None
    mine = Member.objects.adults().filter(user=table.seats[viewer.own_seats[0]].user_id or 0)
    return Circle.objects.filter(pairings__game=table.id, pk__in=mine.values("circle")).first()


@register.inclusion_tag("circles/parts/keep_playing.html")
def keep_playing(table: Table, viewer: Viewer) -> dict[str, object]:
    """For a result. Its button belongs to the form `rematching`, as a socket's fragment has no CSRF token."""
    if not (viewer.own_seats and table.host_id and could_be_a_circle(table) and have_played_twice(table)):
        return {}
    circle, user_id = circle_of_table(table), table.seats[viewer.own_seats[0]].user_id
    return {"table": table, "is_offered": circle is None or circle.invited.filter(pk=user_id).exists()}


@register.simple_tag
def link_of(circle: Circle) -> str:
    return with_my_preview(absolute("circle_link", circle.invite))


@register.inclusion_tag("circles/parts/face.html", takes_context=True)
def crowned_face(context: Context, member: Member) -> dict[str, object]:
    """A member's face on the circle's page, where the champion wears the crown."""
    return {"member": member, "is_crowned": member.pk in context["page"].scores.crowned}


@register.filter
def month_name(month: date) -> str:
    return month_text(month).capitalize()


@register.filter
def month_and_year(month: date) -> str:
    return f"{month_name(month)} {month.year}"
