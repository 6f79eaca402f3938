"""An ordinary table for some of a circle's people. It doesn't score."""

from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.actions import invitations, lobby
from games.actions.transaction import changing
from games.circles.queries.circles import check_settled, member_in, present_in
from games.engine.rules import SEAT_COUNTS, Rules
from games.errors import Invalid
from games.queries.table import Table


@transaction.atomic
def invite_to_table(
    *, circle_id: str, host: User, member_ids: Collection[int], cut: str = "", creation_key: str = ""
) -> Table:
    """It has the circle's settings. At such a table a child sits with her parent, who is invited too."""
    me = member_in(circle_id, host.pk)
    check_settled(me)
    chosen = [one for one in present_in(circle_id) if one.pk in member_ids and not one.is_provisional]
    children = [one for one in chosen if one.is_child]
    asked = list(dict.fromkeys(one.user for one in chosen if one.user and one.user != host))
    seat_count = 1 + len(asked) + len(children)
    if seat_count not in SEAT_COUNTS:
        raise Invalid(_("Pick one, two or three people. A child’s parent needs a seat too."))
    setup = lobby.Setup(
        seat_count=seat_count,
        rules=Rules.from_json(me.circle.rules),
        turn_seconds=me.circle.turn_seconds,
        companions=[child.name for child in children if child.user == host],
        play_ahead=None if me.circle.play_ahead else False,
    )
    table = lobby.create_table(host=host, setup=setup, cut=cut, creation_key=creation_key).table
    with changing(table.id) as change:
        for user in asked:
            invitations.ask(change, host, user, companions=[one.name for one in children if one.user == user])
    return table
