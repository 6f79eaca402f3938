"""Circles in the admin. No page shows a circle's link, which would let its reader in."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from games.actions.moderation.log import log
from games.admin.actions import Action, Confirmation
from games.admin.columns import SHORTEST_ID, choice_filter, name_has, player_link, player_matches, when
from games.admin.read_only import ReadOnlyAdmin
from games.errors import Stale
from games.models import Circle, Game, Member
from games.queries.circles import is_asleep

from .actions.locking import changing_circle

ID_IN_LINK = re.compile(r"/circles?/(\w{10})")
GAMES_SHOWN = 20
CONDITIONS = {"Paused": lambda: Q(paused=True), "Set aside": lambda: ~Q(set_aside_for="")}


@contextmanager
def moderating(operator: User, circle_id: str, deed: str) -> Iterator[Circle]:
    with changing_circle(circle_id) as circle:
        log(operator, circle, deed)
        yield circle


def set_paused(*, operator: User, circle_id: str, paused: bool) -> None:
    with moderating(operator, circle_id, "Paused the circle." if paused else "Resumed the circle.") as circle:
        if circle.paused == paused:
            raise Stale(f"The circle is {'paused' if paused else 'dealing'} already.")
        circle.paused = paused


def delete(*, operator: User, circle_id: str) -> None:
    with moderating(operator, circle_id, "Deleted the circle.") as circle:
        circle.delete()


class AboutCircle(Confirmation[Circle]):
    def arguments(self) -> dict[str, Any]:
        return {"circle_id": self.row.pk}


CIRCLE_ACTIONS = [
    Action[Circle](
        name="pause",
        label="Pause",
        explanation="It deals nothing until you or its organiser resume it. Games that were dealt go on.",
        done="The circle is paused.",
        run=partial(set_paused, paused=True),
        form=AboutCircle,
        fits=lambda circle: not circle.paused,
    ),
    Action[Circle](
        name="resume",
        label="Resume",
        explanation="It deals again from the next morning.",
        done="The circle is resumed.",
        run=partial(set_paused, paused=False),
        form=AboutCircle,
        fits=lambda circle: circle.paused,
    ),
    Action[Circle](
        name="delete",
        label="Delete the circle",
        explanation="Its link, members and scores are deleted. Its players keep their accounts and games.",
        done="The circle is deleted.",
        run=delete,
        form=AboutCircle,
        admins_only=True,
        final=True,
        next_route="admin:games_circle_changelist",
    ),
]


class CircleAdmin(ReadOnlyAdmin[Circle]):
    heading = "Circles"
    list_display = ["name", "people", "standing", "made"]
    list_filter = [choice_filter("condition", CONDITIONS)]
    ordering = ["-created_at"]
    search_help_text = "A circle's name, a member's name or email address, or a link to the circle"
    page_template = "admin/circle.html"
    page_actions = CIRCLE_ACTIONS

    def get_queryset(self, request: HttpRequest) -> QuerySet[Circle]:
        present = Prefetch("members", Member.objects.present().select_related("user"))
        return super().get_queryset(request).prefetch_related(present)

    def matching(self, text: str) -> Q:
        is_named = Q(user__in=User.objects.filter(player_matches(text))) | name_has("child_name", text)
        found = name_has("name", text) | Q(pk__in=Member.objects.present().filter(is_named).values("circle"))
        link = ID_IN_LINK.search(text.lower())
        key = link[1] if link else text.lower()
        return found | Q(id__startswith=key) if len(key) >= SHORTEST_ID else found

    def people(self, circle: Circle) -> str:
        return ", ".join(map(str, circle.members.all()))

    @admin.display(description="State")
    def standing(self, circle: Circle) -> str:
        if circle.set_aside_for:
            return "Set aside"
        if circle.paused:
            return "Paused"
        if circle.deals_at is None:
            return "Not yet dealt"
        return "Asleep" if is_asleep(circle.members.all(), timezone.now()) else "Dealing"

    def made(self, circle: Circle) -> str | None:
        return when(circle.created_at)

    def page_context(self, request: HttpRequest, row: Circle) -> dict[str, object]:
        games = Game.objects.filter(pairing__circle=row).order_by("-pairing")
        return {
            "standing": self.standing(row),
            "members": [(member, player_link(member.user)) for member in row.members.all()],
            "games": games.values_list("id", "status", "created_at")[:GAMES_SHOWN],
            "game_count": row.pairings.count(),
        }
