"""The layouts. Each card lies in a place, named by `data-at`, so that the browser can move it."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from babel.dates import format_date
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from games.engine.cards import NUMBERS, Card
from games.engine.events import Kind
from games.engine.hint import can_place
from games.engine.moves import Discard, Draw, Place, Steal, Take
from games.models import By
from games.queries.table import TableSeat
from games.story.times import active_locale
from games.templatetags.cards import card

from .parts import part
from .scene import Scene

MOST_PIPS = 3
LOOT_IN_A_ROW = 6


@dataclass(frozen=True, slots=True)
class Badge:
    index: int
    name: str


class Loot(NamedTuple):
    seat: TableSeat
    buttons: SafeString
    rows: int


def layouts(scene: Scene) -> SafeString:
    """In the order of play, ending with the viewer's own."""
    seats, view, language = scene.table.seats, scene.view, get_language()
    near = scene.viewer.seat or 0
    changed, drawn = _changed_slots(scene), []
    for seat in (*seats[near + 1 :], *seats[: near + 1]):
        index, cards = seat.index, view.layouts[seat.index]
        moving = index == view.to_move
        open_slots = {m.slot for m in view.legal if isinstance(m, Place)} if moving and scene.hint else set()
        hinted = scene.hint.number if scene.hint and open_slots else None
        places = [
            _place(index, slot, face, (index, slot) in changed, slot in open_slots, slot == hinted, language)
            for slot, face in enumerate(cards, 1)
        ]
        places += [f'<span data-at="{index}-{slot}"></span>' for slot in range(len(cards) + 1, 11)]
        score = _score(view.rounds_won[index], view.rules.rounds_to_win, language)
        header = part("seat", seat=Badge(index, seat.name), tag=_tag(scene, seat), score=score)
        drawn.append(
            f'<section class="seat seat-{index}{" near" * (index == near)}{" moving" * moving}">\n'
            f'{header}<div class="layout">{"".join(places)}</div>\n</section>'
        )
    return mark_safe("\n".join(drawn))


def piles(scene: Scene, *, draw_is_next: bool) -> SafeString:
    view = scene.view
    legal = view.legal if scene.hint else ()
    return (
        part("draw_pile", left=view.draw_count, can_draw=Draw() in legal, ringed=draw_is_next)
        + part("hand", hand=view.hand)
        + part(
            "discards",
            discard=view.discard,
            top_is_spent=view.top_is_spent,
            can_take=Take() in legal,
            can_discard=Discard() in legal,
        )
    )


def loot(scene: Scene) -> list[Loot]:
    """What the viewer may steal, from whom."""
    steals = [move for move in scene.view.legal if isinstance(move, Steal)] if scene.hint else []
    found = []
    for victim in dict.fromkeys(steal.victim for steal in steals):
        buttons = [_steal_button(scene, steal) for steal in steals if steal.victim == victim]
        rows = 1 + (len(buttons) > LOOT_IN_A_ROW)
        found.append(Loot(scene.table.seats[victim], mark_safe("".join(buttons)), rows))
    return found


def _steal_button(scene: Scene, steal: Steal) -> SafeString:
    assert scene.me
    assert scene.hint
    useful = can_place(scene.view, scene.me.index, steal.number)
    label = (
        _("Steal the %(number)s from %(name)s. You need it.")
        if useful
        else _("Steal the %(number)s from %(name)s")
    )
    return format_html(
        '<button name="do" value="{}" aria-label="{}"{}>{}</button>',
        steal,
        label % {"number": steal.number, "name": scene.table.seats[steal.victim].name},
        " data-hinted" * (steal == scene.hint.move),
        card(NUMBERS[steal.number - 1], extra="ringed" * useful),
    )


def _changed_slots(scene: Scene) -> set[tuple[int | None, int | None]]:
    changed: set[tuple[int | None, int | None]] = set()
    for move in scene.unseen:
        for event in move.events if move.seat != scene.viewer.seat or move.by is not By.PLAYER else ():
            if event.kind is Kind.PLACED:
                changed.add((event.seat, event.slot))
            elif event.kind is Kind.STOLE and event.card:
                changed.add((event.victim, event.card.number))
        if move.events[-1].kind is Kind.DEALT:
            changed.clear()
    return changed


@cache
def _place(
    seat: int, slot: int, face: Card | None, changed: bool, playable: bool, hinted: bool, language: str
) -> str:
    drawn = card(face, slot, "ringed" * playable)
    dot = format_html('<i class="dot" role="img" aria-label="{}"></i>', _("new")) if changed else ""
    if not playable:
        return f'<span data-at="{seat}-{slot}">{drawn}{dot}</span>'
    words = _("Place it in slot %(slot)s") % {"slot": slot}
    label = format_html('aria-label="{}"{}', words, " data-hinted" * hinted)
    return f'<button data-at="{seat}-{slot}" name="do" value="place {slot}" {label}>{drawn}{dot}</button>'


@cache
def _score(won: int, needed: int, language: str) -> SafeString:
    label = ngettext("%(won)s of %(count)s round won", "%(won)s of %(count)s rounds won", needed)
    pips = '<i class="won"></i>' * won + "<i></i>" * (needed - won)
    return format_html(
        '<span class="score" role="img" aria-label="{}">{}</span>',
        label % {"won": won, "count": needed},
        mark_safe(pips) if needed <= MOST_PIPS else f"{won}/{needed}",
    )


def _tag(scene: Scene, seat: TableSeat) -> str:
    if scene.hint and seat is scene.me:
        return _("Your turn!")
    return standing(seat, is_mine=seat.index in scene.viewer.seats, playing=scene.view.to_move is not None)


def standing(seat: TableSeat, *, is_mine: bool, playing: bool) -> str:
    """A word or two on who is behind a seat."""
    if seat.resigned:
        return _("resigned")
    if seat.bot:
        return _("bot")
    if not playing:
        return ""
    if seat.absent:
        return _("away")
    if seat.vacation_until:
        locale = active_locale()
        return _("back %(day)s") % {
            "day": format_date(timezone.localdate(seat.vacation_until), "d MMM", locale)
        }
    return "" if is_mine or seat.gets_reminders else _("no reminders")
