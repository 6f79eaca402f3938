"""Cards as they are named inside a sentence."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine.cards import Card


def a_card(card: Card | None) -> str:
    match card:
        case Card.WILD:
            return _("a Wild")
        case Card.STOP:
            return _("a Stop")
        case Card.TRASHED:
            return _("a Trashed")
        case Card.EIGHT:
            return pgettext("the card", "an 8")
    return pgettext("a number card", "a %(number)s") % {"number": card}


def the_card(card: Card | None) -> str:
    match card:
        case Card.WILD:
            return _("the Wild")
        case Card.STOP:
            return _("the Stop")
        case Card.TRASHED:
            return _("the Trashed")
    return pgettext("a number card", "the %(number)s") % {"number": card}
