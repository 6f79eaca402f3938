"""The service worker, and the page that it shows while the site cannot be reached."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

View = Callable[[HttpRequest], HttpResponse]


@require_safe
@cache_control(no_cache=True)
@conditional_page
def service_worker(request: HttpRequest) -> HttpResponse:
    """Not a static file, as a worker reaches only the pages below its own address."""
    return HttpResponse(render_to_string("offline/service_worker.js"), content_type="text/javascript")


def worker_before_sessions(get_response: View) -> View:
    """Browsers look for a new worker after every page. That must cost no query, and touch no cookie."""
    path = reverse("service_worker")

    def middleware(request: HttpRequest) -> HttpResponse:
        return service_worker(request) if request.path == path else get_response(request)

    return middleware


@require_safe
@cache_control(no_cache=True)
def asleep(request: HttpRequest) -> HttpResponse:
    """Browsers keep this page for whoever uses them next, so it is drawn without the request."""
    return HttpResponse(render_to_string("offline/asleep.html"))
