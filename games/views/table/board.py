"""The players' cards, as data for the templates: each seat's layout, and what can be stolen."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from babel.dates import format_date
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.cards import NUMBERS, Card
from games.engine.events import Kind
from games.engine.hint import can_place
from games.engine.moves import Place, Steal
from games.models import By
from games.queries.table import Table, TableSeat
from games.story.cards import slot_labels
from games.story.times import active_locale

from .scene import Scene

MOST_PIPS = 3
STEALS_IN_A_ROW = 6


class SlotShown(NamedTuple):
    """One slot of a layout. The template unpacks it, which is quicker than looking up each field."""

    place: str  # The browser's name for it: "0-7" is slot 7 of seat 0.
    number: int
    face: Card | None
    label: str
    is_open: bool  # The viewer may put their card here.
    is_new: bool  # It changed while the viewer was not looking.


@dataclass(frozen=True, slots=True)
class Layout:
    """One seat's cards, and what stands above them."""

    seat: TableSeat
    status: str
    is_moving: bool
    rounds_won: int
    pips: list[bool]  # One for each round needed, true if it is won. Empty if they would not fit.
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
    changed = _changed_slots(scene)
    return [_layout(scene, seat, changed) for seat in seats[after_viewer:] + seats[:after_viewer]]


def victims(scene: Scene) -> list[Victim]:
    """What the viewer may steal now, seat by seat."""
    if scene.me is None:
        return []
    steals: dict[int, list[tuple[Steal, bool]]] = {}
    for move in scene.legal_moves:
        if isinstance(move, Steal):
            is_needed = can_place(scene.view, scene.me.index, move.number)
            steals.setdefault(move.victim, []).append((move, is_needed))
    return [Victim(scene.table.seats[index], theirs) for index, theirs in steals.items()]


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


def _layout(scene: Scene, seat: TableSeat, changed: Collection[tuple[int | None, int | None]]) -> Layout:
    view, index = scene.view, seat.index
    cards, won, needed = view.layouts[index], view.rounds_won[index], view.rules.rounds_to_win
    is_moving = index == view.to_move
    open_slots = {move.slot for move in scene.legal_moves if is_moving and isinstance(move, Place)}
    if is_moving and scene.is_my_turn:
        status = _("Your turn!")
    else:
        status = seat_status(scene.table, seat, is_mine=index in scene.viewer.seats)
    return Layout(
        seat=seat,
        status=status,
        is_moving=is_moving,
        rounds_won=won,
        pips=[pip < won for pip in range(needed)] if needed <= MOST_PIPS else [],
        slots=[
            SlotShown(f"{index}-{slot}", slot, face, label, slot in open_slots, (index, slot) in changed)
            for slot, (face, label) in enumerate(zip(cards, slot_labels(cards), strict=True), 1)
        ],
        empty_places=[f"{index}-{slot}" for slot in range(len(cards) + 1, len(NUMBERS) + 1)],
    )


def _changed_slots(scene: Scene) -> set[tuple[int | None, int | None]]:
    """The seat and slot of each card of this round that the viewer has not seen arrive."""
    changed: set[tuple[int | None, int | None]] = set()
    for move in scene.unseen:
        made_by_viewer = move.seat == scene.viewer.seat and move.by is By.PLAYER
        for event in () if made_by_viewer else move.events:
            if event.kind is Kind.PLACED:
                changed.add((event.seat, event.slot))
            elif event.kind is Kind.STOLE and event.card:
                changed.add((event.victim, event.card.number))
        if move.events[-1].kind is Kind.DEALT:
            changed.clear()
    return changed
