"""Positions drawn as text. In a layout "." is any face-down card, and "(T)" is a face-down Trashed."""

from dataclasses import replace

from games.engine.cards import Card
from games.engine.play import start
from games.engine.rules import Rules
from games.engine.state import Slot


def table(*layouts, hand=None, discards="S", draw_pile="S S S S S S", rules=None, **fields):
    """Seat 0 is to move. A "." hides a Stop, and a short layout has won rounds."""
    values = {
        "layouts": tuple(tuple(map(_slot, layout.split())) for layout in layouts),
        "rounds_won": tuple(10 - len(layout.split()) for layout in layouts),
        "hand": hand and Card(hand),
        "discards": tuple(map(Card, discards.split())),
        "draw_pile": tuple(map(Card, draw_pile.split())),
    }
    values["round"] = sum(values["rounds_won"]) + 1
    return replace(start(rules or Rules(), len(layouts), b"test"), **values | fields)


def drawn(state, seat):
    return " ".join(slot.shown or "." for slot in state.layouts[seat])


def _slot(text):
    if text == ".":
        return Slot(Card.STOP)
    return Slot(Card(text.strip("()")), face_up=not text.startswith("("))
