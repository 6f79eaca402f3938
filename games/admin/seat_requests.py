"""Every request for a seat, on one page. After the site gets a new address, only an admin can answer."""

from typing import cast

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from accounts.models import User
from games.actions.moderation.players import let_back_in
from games.errors import Refused, Stale
from games.models import SeatRequest
from games.queries.seat_requests import unanswered_requests
from games.views.lobby.arriving import posted_number

MOST_SHOWN = 100


class SeatRequestAdmin(admin.ModelAdmin[SeatRequest]):
    def get_urls(self) -> list[URLPattern]:
        return [path("", self.admin_site.admin_view(self.page), name="games_seatrequest_changelist")]

    def page(self, request: HttpRequest) -> HttpResponse:
        if not request.user.is_superuser:
            raise PermissionDenied
        if request.method == "POST":
            _approve(request)
            return redirect(request.path)
        # A browser that asked at several of one guest's tables is shown once.
        latest = (
            unanswered_requests()
            .values("code", "seat__user", "member__user")
            .annotate(latest=Max("pk"))
            .values("latest")
        )
        rows = (
            SeatRequest.objects.filter(pk__in=latest)
            .select_related("seat__user", "member__user", "member__circle")
            .order_by("-pk")
        )
        context = {
            "title": "Seat requests",
            "requests": rows.prefetch_related("seat__game__seats")[:MOST_SHOWN],
        }
        return TemplateResponse(
            request, "admin/seat_requests.html", self.admin_site.each_context(request) | context
        )


def _approve(request: HttpRequest) -> None:
    try:
        asked = SeatRequest.objects.filter(pk=posted_number(request, "request")).first()
        if not (asked and (guest := asked.player)):
            raise Stale("That request no longer applies.")
        if not asked.approved:  # Or else this is the second half of a double click.
            let_back_in(operator=cast(User, request.user), user=guest, code=asked.code)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"{guest.name} can play on that device now.")
