"""Tables as JSON. `answers` describes these shapes; plain dictionaries keep a move cheap."""

from typing import Any

from django.conf import settings

from games.engine.record import utc_text
from games.models import Invitation, Status
from games.queries.access import Visit
from games.queries.invitations import coming_along
from games.queries.record import result_of
from games.queries.table import Table


def game_json(visit: Visit) -> dict[str, Any]:
    table, viewer = visit
    result, deadline = result_of(table), table.deadline or table.overdue_since
    return {
        "id": table.id,
        "url": settings.SITE_URL + table.get_absolute_url(),
        "status": table.status,
        "invite": table.invite if table.status == Status.WAITING and viewer.belongs else None,
        **_terms(table),
        "deadline": utc_text(deadline) if deadline else None,
        "you": viewer.seat,
        "absent": [seat.index for seat in table.seats if seat.absent],
        "stood_in": [seat.index for seat in table.seats if seat.stood_in],
        "version": table.version,
        "revision": table.revision,
        "result": result.to_json() if result else None,
        "state": table.view.to_json() if table.view else None,
    }


def invite_json(table: Table) -> dict[str, Any]:
    return {**_terms(table), "free_seats": table.seat_count - len(table.seats)}


def invitation_json(invitation: Invitation) -> dict[str, Any]:
    game = invitation.game
    table = Table.of(game, game.seats.all())
    return {
        "invite": game.invite,
        "host": invitation.sender.name,
        "rematch_of": game.rematch_of_id,
        "companions": coming_along(invitation, table, game.invitations.all()),
        **invite_json(table),
    }


def _terms(table: Table) -> dict[str, Any]:
    return {
        "rules": table.rules.to_json(),
        "turn_seconds": table.turn_seconds,
        "on_timeout": table.on_timeout,
        "play_ahead": table.play_ahead,
        "commitment": table.commitment,
        "seats": [{"name": seat.name, "bot": bool(seat.bot)} for seat in table.seats],
    }
