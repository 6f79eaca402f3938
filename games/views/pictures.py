"""Made-up positions that illustrate the front page and the rules."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine.cards import Card
from games.story.position import needs_text


class Frame(NamedTuple):
    """The practice turn after one tap."""

    layout: list[Card | None]
    hand: Card
    placed: int | None
    next_slot: int | None
    caption: str

    @property
    def needs(self) -> str:
        return needs_text(self.layout, None)


def layout_from(text: str) -> list[Card | None]:
    """A layout from text such as "1 . W", where a dot is a face-down card."""
    return [None if written == "." else Card(written) for written in text.split()]


def practice_turn() -> Iterator[Frame]:
    """One lucky chain, a frame for each tap."""
    layout, placed = layout_from("1 . . 4 . . . . 9 ."), None
    for hand, slot, caption in [
        (Card.SEVEN, 7, _("You drew a 7. Tap its slot!")),
        (Card.TWO, 2, _("A 2 was hiding there. Keep going!")),
        (Card.WILD, 5, _("A Wild! It fits anywhere. Try slot 5.")),
        (Card.TEN, 10, _("And a 10. What a chain!")),
        (Card.STOP, None, _("A Stop ends your turn. Now you know how to play!")),
    ]:
        yield Frame(layout.copy(), hand, placed, slot, caption)
        if slot:
            layout[slot - 1], placed = hand, slot
