"""The players' cards, as data for the templates: each seat's layout, and what can be stolen."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from babel.dates import format_date
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.cards import NUMBERS, Card
from games.engine.events import Kind
from games.engine.hint import can_place
from games.engine.moves import Draw, Move, Place, Steal
from games.models import By
from games.queries.table import Table, TableSeat
from games.story.position import changes_text, needs_text
from games.story.times import active_locale

from .scene import Scene

MOST_PIPS = 3
STEALS_IN_A_ROW = 6


class SlotShown(NamedTuple):
    """One slot of a layout. The template unpacks it, which is quicker than looking up each field."""

    place: str  # The browser's name for it: "0-7" is slot 7 of seat 0.
    number: int
    face: Card | None
    move: str  # What a tap on it plays, if anything.
    is_new: bool  # It changed while the viewer was not looking.


class Words(NamedTuple):
    """What a screen reader gets in place of a layout's cards and dots."""

    needs: str
    changes: str


@dataclass(frozen=True, slots=True)
class Layout:
    """One seat's cards, and what stands above them."""

    seat: TableSeat
    status: str
    is_moving: bool
    rounds_won: int
    rounds_won_text: str
    pips: list[bool]  # One for each round needed, true if it is won. Empty if they would not fit.
    words: Words
    slots: list[SlotShown]
    empty_places: list[str]  # Those that a layout of fewer than ten slots leaves free.


@dataclass(frozen=True, slots=True)
class Victim:
    """A seat that the viewer may steal from."""

    seat: TableSeat
    steals: list[tuple[Steal, bool]]  # Each with whether the viewer needs that number.

    @property
    def rows(self) -> int:
        return 1 if len(self.steals) <= STEALS_IN_A_ROW else 2


def layouts(scene: Scene) -> list[Layout]:
    """Every seat's layout in the order of play, ending with the viewer's own."""
    seats, after_viewer = scene.table.seats, (scene.viewer.seat or 0) + 1
    changed = changed_places(scene)
    moves = {
        place_of(move, scene): str(move)
        for move in scene.legal_moves
        if scene.is_turning or isinstance(move, Place)
    }
    return [_layout(scene, seat, moves, changed) for seat in seats[after_viewer:] + seats[:after_viewer]]


def victims(scene: Scene) -> list[Victim]:
    """What the viewer may steal now, seat by seat."""
    if scene.me is None or scene.is_turning:
        return []
    steals: dict[int, list[tuple[Steal, bool]]] = {}
    for move in scene.legal_moves:
        if isinstance(move, Steal):
            is_needed = can_place(scene.view, scene.me.index, move.number)
            steals.setdefault(move.victim, []).append((move, is_needed))
    return [Victim(scene.table.seats[index], theirs) for index, theirs in steals.items()]


def place_of(move: Move, scene: Scene) -> str:
    """The card that is tapped to make a move."""
    match move:
        case Place(slot):
            return f"{scene.view.to_move}-{slot}"
        case Steal(victim, number):
            return f"{victim}-{number}"
    return "draw" if move == Draw() else "discard"


def rounds_won_text(won: int, needed: int) -> str:
    wording = ngettext("%(won)s of %(count)s round won", "%(won)s of %(count)s rounds won", needed)
    return wording % {"won": won, "count": needed}


def words_for(scene: Scene, seat: TableSeat, changed: Collection[str]) -> Words:
    cards = scene.view.layouts[seat.index]
    return Words(
        needs_text(cards, None if seat.index == scene.you else seat.said_name),
        changes_text([slot for slot in range(1, len(cards) + 1) if f"{seat.index}-{slot}" in changed]),
    )


def seat_status(table: Table, seat: TableSeat, *, is_mine: bool) -> str:
    """A word or two on who is behind a seat, such as "bot" or "away"."""
    if seat.resigned:
        return _("resigned")
    if seat.bot:
        return _("bot")
    if table.mover is None:
        return ""
    if seat.absent:
        return _("away")
    if seat.vacation_until:
        day = format_date(timezone.localdate(seat.vacation_until), "d MMM", active_locale())
        return _("back %(day)s") % {"day": day}
    # Pupils cannot get reminders, so a club's table does not mention them.
    return "" if is_mine or seat.gets_reminders or table.club_id else _("no reminders")


def _layout(scene: Scene, seat: TableSeat, moves: dict[str, str], changed: Collection[str]) -> Layout:
    view, index = scene.view, seat.index
    cards, won, needed = view.layouts[index], view.rounds_won[index], view.rules.rounds_to_win
    is_moving = index == view.to_move
    places = [f"{index}-{slot}" for slot in range(1, len(NUMBERS) + 1)]
    if is_moving and scene.is_my_turn and not scene.is_turning:
        status = _("Your turn!")
    else:
        status = seat_status(scene.table, seat, is_mine=index in scene.viewer.seats)
    return Layout(
        seat=seat,
        status=status,
        is_moving=is_moving,
        rounds_won=won,
        rounds_won_text=rounds_won_text(won, needed),
        pips=[pip < won for pip in range(needed)] if needed <= MOST_PIPS else [],
        words=words_for(scene, seat, changed),
        slots=[
            SlotShown(place, slot, face, moves.get(place, ""), place in changed)
            for slot, (place, face) in enumerate(zip(places, cards, strict=False), 1)
        ],
        empty_places=places[len(cards) :],
    )


def changed_places(scene: Scene) -> set[str]:
    """The place of each card of this round that the viewer has not seen arrive."""
    changed: set[str] = set()
    for move in scene.unseen:
        made_by_viewer = move.seat == scene.viewer.seat and move.by is By.PLAYER
        for event in () if made_by_viewer else move.events:
            if event.kind is Kind.PLACED:
                changed.add(f"{event.seat}-{event.slot}")
            elif event.kind is Kind.STOLE and event.card:
                changed.add(f"{event.victim}-{event.card}")
        if move.events[-1].kind is Kind.DEALT:
            changed.clear()
    return changed
