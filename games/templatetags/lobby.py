"""`{% load lobby %}`: a table's settings in a line or a list, its invite, and who wants a rematch."""

from django import template
from django.conf import settings

from accounts.languages import with_my_preview
from accounts.names import as_is
from games.engine.shuffle import is_cut
from games.models import Invitation
from games.notices.links import invite_link
from games.queries.access import Viewer
from games.queries.entries import Entry
from games.queries.invitations import coming_along, rematch_asked_by
from games.queries.seat_requests import has_seat_on_loan
from games.queries.table import Table
from games.story import house_rules, terms

register = template.Library()
register.filter("is_a_cut", is_cut)
register.filter("stakes_of", terms.stakes_text)
register.filter("kind_of", terms.kind_text)
register.filter("rules_of", house_rules.rules_of)


@register.filter
def companions_text(names: list[str]) -> str:
    return terms.companions_text([as_is(name) for name in names])


@register.filter
def terms_of(table: Table | Entry) -> str:
    parts = (
        terms.seats_text(table.seat_count),
        terms.kind_text(table.rules),
        terms.pace_text(table.turn_seconds),
    )
    return " · ".join(parts)


@register.simple_tag
def is_on_loan(table: Table, viewer: Viewer) -> bool:
    """It costs a query only for a seat that was handed over."""
    own = (table.seats[index] for index in viewer.own_seats)
    return any(seat.came_by_handover and has_seat_on_loan(table.id, seat.user_id) for seat in own)


@register.inclusion_tag("lobby/parts/invite.html")
def invite(table: Table) -> dict[str, object]:
    return {
        "url": with_my_preview(invite_link(table.invite)),
        "in_languages": [(code, name, invite_link(table.invite, code)) for code, name in settings.LANGUAGES],
    }


@register.simple_tag
def companions_invited(table: Table, user_id: int | None) -> list[str]:
    invitations = list(Invitation.objects.filter(game=table.id)) if user_id else []
    return next((coming_along(one, table, invitations) for one in invitations if one.user_id == user_id), [])


@register.simple_tag
def rematch_asker(table: Table) -> str:
    """Who has asked for a rematch, if anyone. It costs a query, so it is for finished games."""
    return rematch_asked_by(table.id) or ""
