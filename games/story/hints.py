"""Sharp's reasons, in words."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.hint import Hint, Why
from games.queries.table import TableSeat


def hint_text(hint: Hint, seats: Sequence[TableSeat]) -> str:
    name = "" if hint.victim is None else seats[hint.victim].said_name
    count = hint.to_go if hint.why is Why.SLOW_LEADER else hint.unseen
    return _wording(hint.why, count or 0) % {"number": hint.number, "name": name, "count": count}


def _wording(why: Why, count: int) -> str:
    match why:
        case Why.NOTHING_TO_TAKE:
            return _("Draw a card. You can’t use the discard.")
        case Why.NOTHING_WORTH_STEALING:
            return _("Draw a card. Nobody has a number that you need, so the Trashed won’t help.")
        case Why.TAKE_NUMBER:
            return _("Take the %(number)s. You need it, and a draw is only a chance.")
        case Why.TAKE_WILD:
            return _("Take the Wild. It fills any slot.")
        case Why.TAKE_TO_STEAL:
            return _("Take the Trashed. Someone has a number that you need.")
        case Why.WINS_ROUND:
            return _("Fill slot %(number)s and you win the round!")
        case Why.FITS:
            return _("Place the %(number)s. You get to play the card under it.")
        case Why.FREES_WILD:
            return _("Place the %(number)s. That frees your Wild for another slot.")
        case Why.RAREST_SLOT:
            return ngettext(
                "Put the Wild in slot %(number)s. That number is hard to get: %(count)s is still hidden.",
                "Put the Wild in slot %(number)s. No number is harder to get: %(count)s are still hidden.",
                count,
            )
        case Why.STEAL_NEEDED:
            return _("Steal the %(number)s from %(name)s. You can place it right away.")
        case Why.SLOW_LEADER:
            return ngettext(
                "Steal the %(number)s to slow down %(name)s, who has %(count)s slot to go.",
                "Steal the %(number)s to slow down %(name)s, who has %(count)s slots to go.",
                count,
            )
