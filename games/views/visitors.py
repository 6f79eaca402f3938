"""From a request to a visitor, and from a refusal to a page."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django_htmx.middleware import HtmxDetails

from accounts.cookies import PASSES_COOKIE, keep
from games.errors import Refused
from games.queries.access import Visit, Visitor, visit
from games.queries.passes import replaces
from games.queries.turning import as_turned

from .zones import use_zone_of_the_mail

P = ParamSpec("P")
Request = TypeVar("Request", bound=HttpRequest)

MOST_PASSES = 20


class HtmxRequest(HttpRequest):
    """For annotations: a request that has passed django-htmx's middleware, as all do."""

    htmx: HtmxDetails


def visitor_of(request: HttpRequest) -> Visitor:
    return Visitor(request.user.pk, _passes(request))


def keep_pass(request: HttpRequest, response: HttpResponse, token: str) -> None:
    """Let this browser hold a seat pass or a watch key. Nothing is stored on the server."""
    others = [other for other in _passes(request) if not replaces(token, other)]
    passes = [token, *others][:MOST_PASSES]
    keep(response, PASSES_COOKIE, ".".join(passes))


def refusal_page(request: HttpRequest, refusal: Refused) -> HttpResponse:
    return render(request, "refused.html", {"refusal": refusal}, status=refusal.status)


class RefusalsMiddleware(MiddlewareMixin):
    """Lets any view raise Refused, and gives the visitor a page that says why."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refused):
            return None
        response = refusal_page(request, error)
        add_never_cache_headers(response)
        return response


def game_view(
    view: Callable[Concatenate[Request, Visit, P], HttpResponse],
) -> Callable[..., HttpResponse]:
    """Turns a route's `game_id` into a Visit, for those who may see the game.

    Its table is as far as its reader has turned the cards. A page that needs the true one asks for `present`.
    """

    @wraps(view)
    def with_visit(request: Request, game_id: str, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        seen = as_turned(visit(game_id, visitor_of(request)))
        use_zone_of_the_mail(seen)
        return view(request, seen, *args, **kwargs)

    return with_visit


def _passes(request: HttpRequest) -> tuple[str, ...]:
    return tuple(filter(None, request.COOKIES.get(PASSES_COOKIE, "").split(".")))[:MOST_PASSES]
