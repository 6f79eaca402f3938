from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.actions.moderation.site import retry_notice
from games.models.notice import Notice, NoticeState
from games.notices.preview import preview
from games.queries.outbox import BEING_RETRIED
from games.queries.table import is_readable

from .actions import Action, Confirmation
from .columns import choice_filter, game_link, games_named, name_has, when
from .read_only import ReadOnlyAdmin

CONDITIONS = {"Being retried": lambda: BEING_RETRIED}


class AboutNotice(Confirmation[Notice]):
    def arguments(self) -> dict[str, Any]:
        return {"notice": self.row}


RETRY = Action[Notice](
    name="retry",
    label="Try again now",
    explanation="The notice is checked first, and is dropped if the game has moved on since it was written.",
    done="The notice will be tried again in a moment.",
    run=retry_notice,
    form=AboutNotice,
    fits=lambda notice: (
        notice.state == NoticeState.FAILED
        or (notice.state == NoticeState.WAITING and bool(notice.last_error))
    ),
)


class NoticeAdmin(ReadOnlyAdmin[Notice]):
    heading = "Notices"
    list_display = ["__str__", "to", "table", "channel", "state", "due", "last_error"]
    list_filter = ["state", choice_filter("condition", CONDITIONS), "channel", "kind"]
    ordering = ["-pk"]
    search_help_text = "A player's name or email address, or a game's id"
    page_template = "admin/notice.html"
    page_actions = [RETRY]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Notice]:
        people = ("seat__user", "invitation__user", "freed_seat__user", "reader")
        return super().get_queryset(request).select_related(*people)

    def matching(self, text: str) -> Q:
        by_name = name_has("seat__name", text) | name_has("invitation__user__name", text)
        by_address = Q(seat__user__mail_to__icontains=text) | Q(invitation__address__icontains=text)
        by_reader = name_has("reader__name", text) | Q(reader__mail_to__icontains=text)
        return by_name | by_address | by_reader | Q(game__in=games_named(text))

    def to(self, notice: Notice) -> str:
        if notice.invitation:
            return str(notice.invitation.user or notice.invitation.address)
        return str(notice.seat or notice.user)

    @admin.display(description="Game")
    def table(self, notice: Notice) -> str | None:
        return game_link(notice.game_id) if notice.game_id else None

    def due(self, notice: Notice) -> str | None:
        return when(notice.due_at)

    def page_context(self, request: HttpRequest, row: Notice) -> dict[str, object]:
        is_damaged = row.game is not None and not is_readable(row.game)
        return {"to": self.to(row), "preview": "" if is_damaged else preview(row)}
