"""A child whose card has stopped working is told why, and not how to get a seat back by mail."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from accounts.cookies import keep
from accounts.decorators import current_user
from games.clubs.queries.cards import ended_card_with_digest, ended_card_with_token, link_digest_of
from games.models import EndedCard

# Which card this browser came in with. It opens nothing, and outlasts the session that ends with the card.
CARD_COOKIE = f"{settings.COOKIE_PREFIX}card"
PLAYERS_PAGES = ("/games/", "/settings/", "/record/")


def ended_card_page(request: HttpRequest, card: EndedCard, *, is_remembered: bool = False) -> HttpResponse:
    """A card that `is_remembered` was not shown just now, so somebody else may be at the device."""
    context = {"card": card, "is_remembered": is_remembered}
    # A page that was left open takes a 404 for a refusal, and a 410 for a lost connection.
    response = render(request, "clubs/card_ended.html", context, status=404 if is_remembered else 410)
    add_never_cache_headers(response)
    return response


class EndedCardsMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        route, held = request.resolver_match, request.COOKIES.get(CARD_COOKIE, "")
        if route is None:
            return response
        is_dead_link = route.view_name == "personal_sign_in" and response.status_code == 410
        if is_dead_link and (card := ended_card_with_token(route.kwargs["token"])):
            return ended_card_page(request, card)
        user = current_user(request)
        if user and user.is_pupil:
            if held != link_digest_of(user):
                keep(response, CARD_COOKIE, link_digest_of(user))
        elif held and (user or route.view_name in ("account_logout", "not_you")):
            response.delete_cookie(CARD_COOKIE)
        elif held and _is_shut_out(request, response) and (card := ended_card_with_digest(held)):
            return ended_card_page(request, card, is_remembered=True)
        return response


def _is_shut_out(request: HttpRequest, response: HttpResponse) -> bool:
    """Devices are shared, so a page that opens without the card is left alone."""
    is_sent_to_sign_in = response.get("Location", "").startswith(reverse("account_login"))
    return request.path.startswith(PLAYERS_PAGES) and (response.status_code == 404 or is_sent_to_sign_in)
