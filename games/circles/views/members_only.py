"""Who may open a circle's pages, and press its buttons."""

from collections.abc import Callable
from functools import wraps
from typing import cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.decorators import PlayerRequest
from games.circles.queries.circles import member_in
from games.errors import Forbidden, NotFound, Refused
from games.models import Member
from games.views.recovery.way_back import way_back

from .getting_back import by_circle

View = Callable[..., HttpResponse]


def circle_view(view: View) -> View:
    """Turns a route's `circle_id` into the visitor's Member. Anyone else is shown the way back in."""

    @never_cache
    @wraps(view)
    def with_member(request: HttpRequest, circle_id: str, **route: object) -> HttpResponse:
        try:
            me = member_in(circle_id, request.user.pk)
        except NotFound:
            if request.method == "POST":  # Its fields are not those of a request to be let in.
                raise
            if Member.objects.filter(circle=circle_id, user=request.user.pk or 0, is_child=False).exists():
                raise NotFound(_("You are no longer in this circle.")) from None
            return way_back(request, by_circle(circle_id), status=404)
        return view(cast(PlayerRequest, request), me, **route)

    return with_member


def button(back_to: str) -> Callable[[Callable[[PlayerRequest, Member], str | None]], View]:
    """For a view that only acts. It returns what to say, and a refusal is said on the same page."""

    def decorate(act: Callable[[PlayerRequest, Member], str | None]) -> View:
        @wraps(act)
        def pressed(request: PlayerRequest, me: Member) -> HttpResponse:
            try:
                if told := act(request, me):
                    messages.success(request, told)
            except Forbidden:
                raise
            except Refused as refusal:
                messages.warning(request, str(refusal))
            return redirect(back_to, me.circle_id)

        return require_POST(circle_view(pressed))

    return decorate
