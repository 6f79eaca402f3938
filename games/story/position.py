"""Where the cards lie, in words, for those who cannot see them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from babel.lists import format_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.cards import Card
from games.engine.view import View

from .cards import printed_name
from .times import british_if_english


def needs_text(layout: Sequence[Card | None], name: str | None) -> str:
    """Such as "You need 1, 4 and 7. A Wild is in slot 2." `name` is None for the reader's own layout."""
    needed = _slots_with(layout, None, Card.TRASHED)
    if not needed:
        told = [(f"{name}: " if name else "") + _("Every slot is filled.")]
    else:
        wording = _("You need %(numbers)s.") if name is None else _("%(name)s needs %(numbers)s.")
        told = [wording % {"name": name, "numbers": _listed(needed)}]
    if slots := _slots_with(layout, Card.WILD):
        wording = ngettext("A Wild is in slot %(numbers)s.", "Wilds are in slots %(numbers)s.", len(slots))
        told.append(wording % {"numbers": _listed(slots)})
    if slots := _slots_with(layout, Card.TRASHED):
        wording = ngettext(
            "A Trashed is in slot %(numbers)s.", "Trashed cards are in slots %(numbers)s.", len(slots)
        )
        told.append(wording % {"numbers": _listed(slots)})
    return " ".join(told)


def changes_text(slots: Sequence[int]) -> str:
    """What the dots on a layout show, or "" if it has none."""
    if not slots:
        return ""
    wording = ngettext("Slot %(numbers)s has changed.", "Slots %(numbers)s have changed.", len(slots))
    return wording % {"numbers": _listed(slots)}


def piles_text(view: View) -> str:
    """The card in the mover's hand and the top discard, as far as there are any."""
    told = []
    if view.hand:
        told.append(_("In hand: %(card)s.") % {"card": printed_name(view.hand)})
    if view.discard:
        card = printed_name(view.discard) + (f" ({_('Used up')})" if view.top_is_spent else "")
        told.append(_("Top discard: %(card)s.") % {"card": card})
    return " ".join(told)


def _slots_with(layout: Sequence[Card | None], *cards: Card | None) -> list[int]:
    return [slot for slot, card in enumerate(layout, 1) if card in cards]


def _listed(numbers: Iterable[int]) -> str:
    return _joined(tuple(numbers), british_if_english())


@lru_cache(4096)
def _joined(numbers: tuple[int, ...], locale: str) -> str:
    return format_list([str(number) for number in numbers], locale=locale)
