from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.actions.moderation.log import in_words
from games.models import Game, Seat, Status
from games.queries import activity
from games.queries.audit import fault_of
from games.queries.moves import moves_between
from games.queries.table import Table, is_readable, seats_of
from games.story.sentences import as_text, tell

from .columns import choice_filter, game_id_in, name_has, when
from .game_actions import GAME_ACTIONS
from .read_only import ReadOnlyAdmin

MOVES_A_PAGE = 30
CONDITIONS = {
    "Overdue": activity.overdue,
    "Set aside": lambda: activity.SET_ASIDE,
    "Paused": lambda: Q(status=Status.PLAYING, paused_with__isnull=False),
    "Asleep": lambda: Q(status=Status.PLAYING, asleep=True),
}


class GameAdmin(ReadOnlyAdmin[Game]):
    heading = "Games"
    list_display = ["id", "players", "standing", "moves_played", "deadline", "made"]
    list_filter = ["status", choice_filter("condition", CONDITIONS)]
    ordering = ["-created_at"]
    search_help_text = "A player's name, or a game's id or address"
    page_template = "admin/game.html"
    page_actions = GAME_ACTIONS

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).prefetch_related("seats")

    def matching(self, text: str) -> Q:
        seats = Seat.objects.filter(name_has("name", text) | Q(game=game_id_in(text)))
        return Q(pk__in=seats.values("game"))

    def players(self, game: Game) -> str:
        return ", ".join(map(str, game.seats.all()))

    @admin.display(description="State")
    def standing(self, game: Game) -> str:
        if game.set_aside_for:
            return "Set aside"
        if game.status == Status.FINISHED:
            return f"Finished ({game.ended_by})"
        if game.paused_with is not None:
            return "Paused"
        return "Asleep" if game.asleep else game.get_status_display()

    @admin.display(description="Moves")
    def moves_played(self, game: Game) -> int:
        return game.version

    def deadline(self, game: Game) -> str | None:
        return when(game.deadline)

    def made(self, game: Game) -> str | None:
        return when(game.created_at)

    def name_of(self, row: Game) -> str:
        return f"Game {row.id}: {self.players(row)}"

    def page_context(self, request: HttpRequest, row: Game) -> dict[str, object]:
        context: dict[str, object] = {
            "row": None,  # The template gets public facts only.
            "standing": self.standing(row),
            "set_aside_for": row.set_aside_for,
            "fault": fault_of(row),
            "game_id": row.id,
        }
        if not is_readable(row):
            return context
        table = Table.of(row, seats_of(row))
        view = table.view
        page = Paginator(range(table.version, 0, -1), MOVES_A_PAGE).get_page(request.GET.get("page"))
        moves = moves_between(row.id, after=page[-1] - 1, until=page[0]) if page else []
        return context | {
            "table": table,
            "places": [
                (seat, view and view.layouts[seat.index], view and view.rounds_won[seat.index])
                for seat in table.seats
            ],
            "time_kept": row.paused_with and in_words(row.paused_with),
            "page": page,
            "log": [(move, as_text(tell(move.events, table.seats, None))) for move in reversed(moves)],
        }
