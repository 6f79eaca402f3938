"""Cards in words: inside a sentence, on the card itself, and for screen readers."""

from collections.abc import Iterable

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


def printed_name(card: Card | None) -> str:
    """What a card says on its face, or "face down"."""
    match card:
        case None:
            return _("face down")
        case Card.WILD:
            return pgettext("printed on a card", "Wild")
        case Card.STOP:
            return pgettext("printed on a card", "Stop")
        case Card.TRASHED:
            return pgettext("printed on a card", "Trashed")
    return card.value


def slots_text(layout: Iterable[Card | None]) -> str:
    """The cards that are face up, for a screen reader, such as "Slot 1: 7, Slot 3: Wild"."""
    wording = _("Slot %(slot)s: %(card)s")
    return ", ".join(
        wording % {"slot": slot, "card": printed_name(card)} for slot, card in enumerate(layout, 1) if card
    )
