from babel.lists import format_list
from django.utils.translation import gettext as _

from games.models import EndedBy
from games.queries.table import Table, TableSeat

from .times import active_locale


def result_text(table: Table, me: int | None) -> str:
    """How a finished game ended, at the table and in mail alike."""
    if table.ended_by_operator:
        return _("The person who runs this site ended this game.")
    if table.winner is None:
        return _("This game ended with no winner.")
    winner = table.seats[table.winner]
    if winner.resigned:
        wording = _("The bot that took over from %(name)s won.")
    elif winner.stood_in:
        wording = _("The bot that stood in for %(name)s won.")
    elif table.ended_by == EndedBy.FORFEIT:
        wording = _("You win by forfeit.") if table.winner == me else _("%(name)s wins by forfeit.")
    else:
        wording = _("You won the game!") if table.winner == me else _("%(name)s won the game!")
    return wording % {"name": winner.said_name}


def stand_in_text(table: Table) -> str:
    """Why a finished game counts in no score, or "" if it counts."""
    seats = [seat for seat in table.seats if seat.stood_in]
    if not table.club_id:
        return _about(seats, _("A bot made most of the choices for %(names)s, so this game doesn’t count."))
    # A club's standings still count it for the others.
    finished = _about(
        [seat for seat in seats if seat.absent],
        _("A bot finished this game for %(names)s, so it doesn’t count for them."),
    )
    mostly_played = _about(
        [seat for seat in seats if not seat.absent],
        _("A bot made most of the choices for %(names)s, so this game doesn’t count for them."),
    )
    return f"{finished} {mostly_played}".strip()


def _about(seats: list[TableSeat], wording: str) -> str:
    names = [seat.said_name for seat in seats]
    return wording % {"names": format_list(names, locale=active_locale())} if names else ""
