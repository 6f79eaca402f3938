"""Pages of tables. A page costs the same few queries however long its list is."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from django.core.paginator import Page, Paginator
from django.db.models import Case, Count, F, OuterRef, Q, QuerySet, Subquery, When

from accounts.models import User
from games.engine.events import Kind
from games.engine.moves import Discard
from games.models import By, Game, Move, Reaction, Seat, Status

from .entries import Entry, Unseen
from .paused import all_clocks_paused
from .table import Table, tables_by_id
from .turning import unturned_games

PAGE_SIZE = 18


@dataclass(frozen=True, slots=True)
class Listing:
    page: "Page[str]"
    entries: list[Entry]

    @property
    def revisions(self) -> dict[str, int]:
        return {entry.id: entry.revision for entry in self.entries}


def listing(games: QuerySet[Game], user_id: int, number: str | None, size: int = PAGE_SIZE) -> Listing:
    """Read one page of games.

    Only ids are sorted, so that a long list never carries its games' cards through the sort.
    """
    page = Paginator(games.values_list("id", flat=True), size).get_page(number)
    ids = list(page)
    tables = tables_by_id(Game.objects.filter(pk__in=ids))
    paused = any(table.deadline for table in tables.values()) and all_clocks_paused()
    unseen = _unseen(tables.values(), user_id)
    entries = [
        Entry.of(tables[key], user_id, unseen[key], clocks_paused=paused) for key in ids if key in tables
    ]
    return Listing(page, entries)


def _unseen(tables: Collection[Table], user_id: int) -> dict[str, Unseen]:
    """By game, in two queries, and without replaying any."""
    unseen: dict[str, Unseen] = defaultdict(Unseen)
    behind = {
        (table.id, seat.index): seat.turned_to
        for table in tables
        for seat in table.seats
        if seat.user_id == user_id and seat.has_cards_to_turn
    }
    unturned = Q(pk__in=[])
    for (game_id, _index), turned_to in behind.items():
        unturned |= Q(game=game_id, number__gt=turned_to)
    # A draw shows a card, and so does each play. A won round is told right after the play that won it.
    shows_a_card = Q(by=By.AUTOPILOT) & ~Q(move=str(Discard()))
    counts = {
        "cards": Count("pk", filter=shows_a_card),
        "wins": Count("pk", filter=Q(events__1__kind=Kind.WON_ROUND)),
    }
    for game_id, index, cards, wins in (
        Move.objects.filter(unturned).values_list("game", "seat").annotate(**counts)
    ):
        unseen[game_id].wins[index] = wins
        if (game_id, index) in behind:
            unseen[game_id].cards += cards
    unheard = Reaction.objects.filter(game__in=[table.id for table in tables], unheard_by__user=user_id)
    for game_id, index in unheard.values_list("game", "seat").distinct():
        unseen[game_id].reactions.add(index)
    return unseen


def games_by_urgency(user: User) -> QuerySet[Game]:
    """A user's games and their companions'. Those that wait for them come first, by deadline."""
    # With the user in this filter, SQLite would go through all of their seats for each game.
    mover = Seat.objects.filter(game=OuterRef("pk"), index=OuterRef("to_move")).order_by().values("user")
    over = Q(status=Status.FINISHED)
    has_cards = Q(pk__in=unturned_games(user.pk))
    return (
        Game.objects.played_by(user.pk)
        .exclude(over, host=user, started_at=None)
        .alias(mover=Subquery(mover))
        .order_by(
            Case(
                When(over & has_cards, then=0),
                When(over, then=4),
                When(mover=user.pk, then=0),
                When(has_cards, then=1),
                When(status=Status.PLAYING, then=2),
                default=3,
            ),
            F("due_at").asc(nulls_last=True),
            "-finished_at",
            "id",
        )
    )


def open_games(user: User) -> QuerySet[Game]:
    listed = Game.objects.filter(listed=True, status=Status.WAITING)
    return listed.exclude(seats__user=user).order_by("-created_at", "id")
