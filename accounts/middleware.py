from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils import timezone, translation
from django.utils.encoding import escape_uri_path

from accounts import languages, sessions
from accounts.decorators import current_user
from accounts.models import User
from accounts.signed_links import trimmed
from accounts.zones import browser_zone

View = Callable[[HttpRequest], HttpResponse]


def player_middleware(get_response: View) -> View:
    """Serves each request in the player's language and time zone, and keeps their session alive."""

    def middleware(request: HttpRequest) -> HttpResponse:
        user = current_user(request)
        if user:
            sessions.renew(request)
            _learn_from_browser(request, user)
            if user.language_chosen:
                translation.activate(user.language)
                request.LANGUAGE_CODE = user.language
        else:
            languages.speak(request, request.GET.get("lang", ""))
        with timezone.override((user and user.time_zone) or browser_zone(request) or None):
            response = get_response(request)
        languages.keep_speaking(request, response)
        return response

    return middleware


def drop_punctuation_after_links(get_response: View) -> View:
    """For a link that ends in a slash, as in "(see /watch/KEY/)". Other readers trim their own tokens."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        link, _, tail = request.path.rpartition("/")
        if response.status_code == 404 and tail and not trimmed(tail) and is_valid_path(f"{link}/"):
            return HttpResponseRedirect(escape_uri_path(f"{link}/"))
        return response

    return middleware


def _learn_from_browser(request: HttpRequest, user: User) -> None:
    learned = []
    follows_browser = not user.time_zone or user.is_pupil  # A pupil has no page on which to choose a zone.
    if follows_browser and (zone := browser_zone(request)) and zone != user.time_zone:
        user.time_zone = zone
        learned.append("time_zone")
    names_a_language = "Accept-Language" in request.headers or languages.browser_has_chosen(request)
    if names_a_language and not user.language_chosen and user.language != request.LANGUAGE_CODE:
        user.language = request.LANGUAGE_CODE
        learned.append("language")
    if learned:
        user.save(update_fields=learned)
