"""What the viewer can do next."""

from typing import NamedTuple
from urllib.parse import urljoin

from django.conf import settings
from django.utils.translation import gettext as _

from games.engine.moves import Discard, Draw, Place, Steal, Take
from games.queries.access import Visit
from games.queries.nudges import why_not_nudge
from games.story.cards import the_card
from games.story.hints import hint_text

from .parts import part
from .scene import Scene


class Step(NamedTuple):
    """The amber button."""

    do: str
    label: str


def next_step(scene: Scene) -> Step | None:
    view, seats = scene.view, scene.table.seats
    if view.to_move is not None and any(seats[index].absent for index in scene.viewer.seats):
        return Step("return", _("Take my seat back"))
    if scene.hint is None:
        return None
    move = scene.hint.move
    match move:
        case Draw():
            label = _("Draw")
        case Take():
            label = _("Take %(the_card)s") % {"the_card": the_card(view.discard)}
        case _ if sum(legal != Discard() for legal in view.legal) > 1:
            label = _("Choose for me")
        case Place():
            label = _("Place %(the_card)s") % {"the_card": the_card(view.hand)}
        case Steal(number=number):
            label = _("Steal the %(number)s") % {"number": number}
    return Step(str(move), label)


def buttons(scene: Scene, step: Step | None, *, stealing: bool) -> str:
    """Nothing once the game is over."""
    if step:
        may_refuse_loot = stealing and Discard() in scene.view.legal
        return part("step", step=step, my_turn=scene.hint is not None, may_refuse_loot=may_refuse_loot)
    mover = scene.table.mover
    return part("waiting", name=mover.name, game_id=scene.table.id) if mover else ""


def aid(scene: Scene) -> str:
    """A hint on the viewer's turn, and otherwise a way to nudge."""
    if scene.hint:
        return part("aid", hint=hint_text(scene.hint, scene.table.seats))
    mover = scene.table.mover
    if mover is None or why_not_nudge(Visit(scene.table, scene.viewer)):
        return ""
    return (
        part("aid") if mover.gets_reminders else part("aid", name=mover.name, chat_nudge=_chat_nudge(scene))
    )


def _chat_nudge(scene: Scene) -> str:
    """For a player whom the site cannot reach."""
    assert scene.table.mover
    link = urljoin(settings.SITE_URL, scene.table.get_absolute_url())
    return _("%(name)s, it’s your turn in Trashed! %(link)s") % {"name": scene.table.mover.name, "link": link}
