"""Who may open a page."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, cast

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django_htmx.http import HttpResponseClientRedirect

from accounts import waits
from accounts.models import User
from accounts.sessions import is_fresh

P = ParamSpec("P")


class PlayerRequest(HttpRequest):
    """What the views behind these decorators get: `user` is never anonymous."""

    user: User


PlayerView = Callable[Concatenate[PlayerRequest, P], HttpResponse]
View = Callable[Concatenate[HttpRequest, P], HttpResponse]


def current_user(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def player_required(view: PlayerView[P]) -> View[P]:
    """Let a guest or a member into the view, and send others to sign in."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if not request.user.is_authenticated:
            return _detour(request, "account_login")
        return view(cast(PlayerRequest, request), *args, **kwargs)

    return guarded


def member_required(view: PlayerView[P]) -> View[P]:
    """Let only a member into the view, and send guests to sign up."""

    @wraps(view)
    def guarded(request: PlayerRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if request.user.is_guest:
            return _detour(request, "account_signup")
        return view(request, *args, **kwargs)

    return player_required(guarded)


def fresh_sign_in_required(view: PlayerView[P]) -> PlayerView[P]:
    """Have a member sign in again before a grave change, as sessions are long and devices are shared."""

    @wraps(view)
    def guarded(request: PlayerRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if request.user.email and not is_fresh(request):
            if request.method == "POST":  # The form may hold a password, so it is not kept for later.
                messages.warning(request, _("Nothing was changed. Show that it’s you, then do it again."))
            return _detour(request, "account_reauthenticate")
        return view(request, *args, **kwargs)

    return guarded


def fresh_sign_in_or_wait_required(view: PlayerView[P]) -> PlayerView[P]:
    """For the two changes that a member with a dead mailbox must still be able to make."""

    @wraps(view)
    def guarded(request: PlayerRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        allowed = view if waits.stage(request) == "over" else fresh_sign_in_required(view)
        return allowed(request, *args, **kwargs)

    return guarded


def _detour(request: HttpRequest, route: str) -> HttpResponse:
    htmx = getattr(request, "htmx", None)
    if htmx:
        # The whole page must leave, and come back to itself rather than to a fragment.
        return HttpResponseClientRedirect(redirect_to_login(htmx.current_url_abs_path or "/", route).url)
    return redirect_to_login(request.get_full_path(), route)
