"""Sockets opened by our own pages, which know their visitor by cookies."""

from io import BytesIO

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from accounts.decorators import current_user
from accounts.zones import browser_zone

from .base import LiveConsumer, Snapshot


class PageConsumer(LiveConsumer):
    def render(self, request: HttpRequest) -> Snapshot:
        """Draw the fragment, as a view would, in the visitor's language and time zone."""
        raise NotImplementedError

    def request(self) -> HttpRequest:
        """The handshake as a request, with its session read afresh, so that signing out ends the socket."""
        request = ASGIRequest({**self.scope, "method": "GET"}, BytesIO())
        SessionMiddleware(lambda _: HttpResponse()).process_request(request)
        request.user = get_user(request)
        if secret := request.COOKIES.get(settings.CSRF_COOKIE_NAME):
            request.META["CSRF_COOKIE"] = secret
        return request

    def snapshot(self) -> Snapshot:
        request = self.request()
        user = current_user(request)
        chosen = user.language if user and user.language_chosen else None
        zone = (user and user.time_zone) or browser_zone(request) or None
        language = chosen or translation.get_language_from_request(request)
        with translation.override(language), timezone.override(zone):
            return self.render(request)
