"""`{% load cards %}`: cards, layouts and players' avatars."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from django import template
from django.templatetags.static import static
from django.utils.html import format_html

from accounts.faces import FORMER_FACE
from games.engine.cards import NUMBERS, Card
from games.story.cards import printed_name, slots_text

register = template.Library()


class HasFace(Protocol):
    @property
    def face(self) -> str: ...


class DrawnCard(NamedTuple):
    """What cards/cards.html needs to know of a card."""

    face: Card | None
    slot: int | None
    label: str  # For screen readers, which pass over a card that has none.
    special_name: str  # Printed in place of a number.
    extra: str


@register.inclusion_tag("cards/cards.html")
def card(
    face: str | int | None = None, slot: int | None = None, extra: str = "", *, silent: bool = False
) -> dict[str, object]:
    """One card, face down if `face` is None. `extra` adds classes, such as "ringed".

    A screen reader is not told of a `silent` card, nor of one in a slot: say those in a sentence.
    """
    shown = Card(str(face)) if face else None
    label = "" if slot or silent else printed_name(shown)
    return {"cards": [DrawnCard(shown, slot, label, _special_name(shown), extra)]}


@register.inclusion_tag("cards/layout.html")
def layout(cards: Iterable[str | None], ringed: int | None = None) -> dict[str, object]:
    """A player's slots in rows of five, as one picture, with an optional ring around one."""
    faces = [Card(face) if face else None for face in cards]
    return {
        "described": slots_text(faces) or printed_name(None),
        "cards": [
            DrawnCard(face, slot, "", _special_name(face), "ringed" if slot == ringed else "")
            for slot, face in enumerate(faces, 1)
        ],
    }


@register.simple_tag
def avatar(person: HasFace) -> str:
    """A player's face, on the colour of their seat if they have one. Put the name beside it."""
    return drawn_face(getattr(person, "shown_face", person.face), getattr(person, "shown_colour", None))


@register.simple_tag(name="face")
def drawn_face(face: str, colour: int | None = None, *, lazy: bool = False) -> str:
    return format_html(
        '<img class="avatar{}"{} src="{}" alt="">',
        "" if colour is None else f" colour-{colour}",
        " loading=lazy" if lazy else "",
        static(f"art/faces/{face or FORMER_FACE}.svg"),
    )


def _special_name(face: Card | None) -> str:
    return "" if face is None or face in NUMBERS else printed_name(face)
