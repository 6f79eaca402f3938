"""`{% load lobby %}`: a table's settings in a line or a list, and who wants a rematch."""

from django import template

from games.engine.shuffle import is_cut
from games.queries.invitations import rematch_asked_by
from games.queries.table import Table
from games.story import house_rules, terms

register = template.Library()
register.filter("is_a_cut", is_cut)
register.filter("rules_of", house_rules.rules_of)


@register.filter
def terms_of(table: Table) -> str:
    parts = (
        terms.seats_text(table.seat_count),
        terms.kind_text(table.rules),
        terms.pace_text(table.turn_seconds),
    )
    return " · ".join(parts)


@register.simple_tag
def rematch_asker(table: Table) -> str:
    """Who has asked for a rematch, if anyone. It costs a query, so it is for finished games."""
    return rematch_asked_by(table.id) or ""
