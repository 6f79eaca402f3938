"""What the pages and buttons of a club's hosts share."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from accounts.decorators import PlayerRequest, member_required
from games.clubs.queries.clubs import find_club
from games.errors import Forbidden, Refused
from games.models import Club

ClubView = Callable[[PlayerRequest, Club], HttpResponse]
Button = Callable[[PlayerRequest, Club], HttpResponse | None]


def club_view(view: ClubView) -> Callable[..., HttpResponse]:
    """Turns a route's `club_id` into the club, for those who run it."""

    @wraps(view)
    def with_club(request: PlayerRequest, club_id: str) -> HttpResponse:
        return view(request, find_club(club_id, request.user.pk))

    return never_cache(member_required(with_club))


def button_on(page: str) -> Callable[[Button], Callable[..., HttpResponse]]:
    """A POST that leads back to one of the club's pages, where a refusal shows its reason."""

    def decorate(act: Button) -> Callable[..., HttpResponse]:
        @wraps(act)
        def pressed(request: PlayerRequest, club: Club) -> HttpResponse:
            try:
                if request.method == "POST" and (answer := act(request, club)):
                    return answer
            except Forbidden:
                raise
            except (Refused, ValidationError) as error:
                messages.error(
                    request, error.messages[0] if isinstance(error, ValidationError) else str(error)
                )
            return redirect(page, club.id)

        return club_view(pressed)

    return decorate
