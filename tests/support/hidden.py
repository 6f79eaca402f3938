from dataclasses import replace

from games.engine.state import Slot


def with_other_hidden_cards(state):
    """The same table to look at, with another shuffle key and each hidden card moved on by one place."""
    face_down = [slot.card for layout in state.layouts for slot in layout if not slot.face_up]
    hidden = [*face_down, *state.draw_pile]
    others = iter(hidden[1:] + hidden[:1])
    layouts = tuple(
        tuple(slot if slot.face_up else Slot(next(others)) for slot in layout) for layout in state.layouts
    )
    return replace(state, layouts=layouts, draw_pile=tuple(others), key=state.key[::-1])
