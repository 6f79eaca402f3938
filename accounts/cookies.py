"""Cookie names of our own, as a browser sends a host's cookies to every site on it, whatever the port.

Release 0.1.0 used Django's names. Such a cookie stands in while ours is missing.
"""

from django.conf import settings
from django.contrib.messages.storage import cookie, fallback, session
from django.contrib.sessions.middleware import SessionMiddleware
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse

# Holds a browser's seat passes and watch keys. Devices are shared, so signing in or out empties it.
PASSES_COOKIE = f"{settings.COOKIE_PREFIX}passes"
# Which push subscription is this browser's, so that it can end when its player leaves the device.
PUSH_COOKIE = f"{settings.COOKIE_PREFIX}push"
# Set by static/js/site.js. It says the same to every site, so they can share it.
ZONE_COOKIE = "trashed_zone"

OLD_NAMES = {
    settings.SESSION_COOKIE_NAME: "sessionid",
    settings.CSRF_COOKIE_NAME: "csrftoken",
    settings.LANGUAGE_COOKIE_NAME: "django_language",
    PASSES_COOKIE: "seat_passes",
    ZONE_COOKIE: "zone",
}
OLD_LANGUAGES = ("en", "hy")  # Any other was chosen on another site.
# The other two are set again by any page.
LASTING = {settings.SESSION_COOKIE_NAME, settings.LANGUAGE_COOKIE_NAME, PASSES_COOKIE}


class CarryingSessionMiddleware(SessionMiddleware):
    """Django's sessions, with old cookies copied to our names. They stay, as they may be another site's."""

    def process_request(self, request: HttpRequest) -> None:
        sent = request.COOKIES
        carried = {name: sent[old] for name, old in OLD_NAMES.items() if old in sent and name not in sent}
        session_key = carried.get(settings.SESSION_COOKIE_NAME)
        if session_key is not None and not Session.objects.filter(pk=session_key).exists():
            del carried[settings.SESSION_COOKIE_NAME]
        if carried.get(settings.LANGUAGE_COOKIE_NAME) not in OLD_LANGUAGES:
            carried.pop(settings.LANGUAGE_COOKIE_NAME, None)
        sent.update(carried)
        request.META["CARRIED_COOKIES"] = LASTING.intersection(carried)
        super().process_request(request)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        for name in request.META["CARRIED_COOKIES"].difference(response.cookies):
            keep(response, name, request.COOKIES[name])
        if OLD_NAMES[PASSES_COOKIE] in request.COOKIES:  # Or the passes would be back after signing out.
            response.delete_cookie(OLD_NAMES[PASSES_COOKIE])
        return response


def keep(response: HttpResponse, name: str, value: str) -> None:
    """Set a cookie that is as private, and lasts as long, as the session's."""
    response.set_cookie(
        name,
        value,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


class MessageCookie(cookie.CookieStorage):
    cookie_name = f"{settings.COOKIE_PREFIX}messages"


class MessageStorage(fallback.FallbackStorage):
    storage_classes = (MessageCookie, session.SessionStorage)
