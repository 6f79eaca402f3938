"""What stands around the viewer's cards: the amber button, the clock, and the offer beside it."""

from typing import Literal, NamedTuple
from urllib.parse import urljoin

from django.conf import settings
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.languages import with_language
from games.engine.cards import Card
from games.engine.moves import Draw, Place, Steal, Take
from games.queries.paused import all_clocks_paused
from games.queries.seat_requests import waits_for_answer
from games.queries.table import Table
from games.story.cards import the_card
from games.story.times import day_text, moment_text

from .scene import Scene


class NextStep(NamedTuple):
    """What the amber button posts, and what it says. It posts nothing where a choice is made on the cards."""

    do: str
    label: str


def next_step(scene: Scene) -> NextStep | None:
    """The amber button, if there is something for the viewer to do."""
    view, seats = scene.view, scene.table.seats
    if (scene.table.present or scene.table).mover and any(
        seats[index].absent for index in scene.viewer.seats
    ):
        return NextStep("return", _("Take my seat back"))
    if not scene.is_my_turn:
        return None
    if scene.has_choice:
        return NextStep(
            "", _("Tap a card for your Wild") if view.hand is Card.WILD else _("Tap a number to steal")
        )
    move = hint.move if (hint := scene.hint) else view.legal[0]
    match move:
        case Draw():
            label = _("Draw")
        case Take():
            label = _("Take %(the_card)s") % {"the_card": the_card(view.discard)}
        case Place():
            label = _("Place %(the_card)s") % {"the_card": the_card(view.hand)}
        case Steal(number=number):
            label = _("Steal the %(number)s") % {"number": number}
    return NextStep(str(move), label)


def chat_nudge(table: Table) -> str:
    """A chat message for whoever is to move, in their language, if the site itself cannot reach them."""
    if table.mover is None or table.mover.gets_reminders:
        return ""
    link = with_language(urljoin(settings.SITE_URL, table.get_absolute_url()), table.mover.language)
    with translation.override(table.mover.language or translation.get_language()):
        return _("%(name)s, it’s your turn in Trashed! %(link)s") % {"name": table.mover.name, "link": link}


def clock_note(scene: Scene) -> str:
    """What to say in place of the deadline, or "" if the deadline is shown or the game is over."""
    table = scene.table.present or scene.table
    mover = table.mover
    if mover is None:
        return ""
    if table.paused or (table.deadline and all_clocks_paused()):
        return _("The clock is paused. You can still play.")
    if table.asleep:
        if table.abandoned_at:
            day = day_text(table.abandoned_at, timezone.get_current_timezone())
            return _("Everyone is away, so the game is asleep. It ends on %(day)s.") % {"day": day}
        return _("Everyone is away, so the game is asleep.")
    if scene.me and scene.me.absent:
        return _("A bot is keeping your seat warm.")
    if scene.me and scene.me.resigned:
        return _("You resigned, so a bot plays your cards.")
    if table.overdue_since and mover.index in scene.viewer.seats:
        return _("Your time is up, but you can still play.")
    if table.overdue_since:
        return _("Time is up for %(name)s.") % {"name": mover.said_name}
    if mover.vacation_until:
        moment = moment_text(mover.vacation_until, timezone.get_current_timezone())
        return _("%(name)s is on vacation until %(moment)s.") % {"name": mover.said_name, "moment": moment}
    return "" if table.deadline else _("No time limit")


def offer(scene: Scene) -> Literal["seat_asked", "overdue", "sign_in", "reminders"] | None:
    """Which link or button stands beside the clock."""
    me, table = scene.me, scene.table
    if scene.is_turning:
        return None
    if waits_for_answer(table, scene.viewer):
        return "seat_asked"
    if me is None:
        return None
    if table.overdue_since and not (table.paused or scene.is_my_turn or me.resigned):
        return "overdue"
    if not scene.viewer.belongs:
        return "sign_in"
    is_waiting = table.mover and not scene.is_my_turn and not me.resigned
    return "reminders" if is_waiting and me.is_offered_reminders and not me.gets_reminders else None
