from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from django.template import Context, Template

from games.engine.cards import Card


def drawn(source, **context):
    return BeautifulSoup(Template("{% load cards qr %}" + source).render(Context(context)), "html.parser")


@pytest.mark.parametrize(
    ("face", "slot", "label", "printed"),
    [
        (Card.SEVEN, None, "7", ["7"]),
        (Card.TEN, 10, None, ["10"]),
        (Card.WILD, 3, None, ["3", "Wild"]),
        (Card.TRASHED, 4, None, ["4", "Trashed"]),
        (Card.STOP, None, "Stop", ["Stop"]),
        (None, 6, None, ["6"]),
        (None, None, "face down", []),
    ],
)
def test_a_card_can_be_read_without_colour_and_without_sight(face, slot, label, printed):
    card = drawn("{% card face slot=slot %}", face=face, slot=slot).span
    assert (card.get("aria-label"), list(card.strings)) == (label, printed)
    assert card.get("aria-hidden") == (None if label else "true")  # A layout's sentence tells of its slots.


def test_a_layout_numbers_its_slots_and_rings_one():
    layout = drawn("{% layout cards ringed=2 %}", cards=[Card.ONE, None, Card.WILD])
    assert [each["aria-label"] for each in layout.select("[role=img]")] == ["Slot 1: 1, Slot 3: Wild"]
    assert [card["data-slot"] for card in layout.select(".ringed")] == ["2"]


def test_an_avatar_is_a_face_on_the_colour_of_the_seat():
    avatar = drawn("{% avatar seat %}", seat=SimpleNamespace(face="owl", shown_colour=2)).img
    assert (avatar["src"], avatar["class"]) == ("/static/art/faces/owl.svg", ["avatar", "colour-2"])


def test_a_qr_code_is_labelled_and_differs_by_link():
    one, other = (drawn("{% qr_code url %}", url=f"http://example.com/{key}").svg for key in "ab")
    assert one["aria-label"] == "QR code of the link"
    assert one.path["d"] != other.path["d"]
