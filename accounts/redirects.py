from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme


def next_url(request: HttpRequest, default_route: str = "my_games") -> str:
    """Where the visitor was going, if that is on this site."""
    url = request.POST.get("next") or request.GET.get("next", "")
    if url.startswith("/") and len(url) < 1000 and url_has_allowed_host_and_scheme(url, allowed_hosts=None):
        return url
    return reverse(default_route)


def with_next(url: str, destination: str) -> str:
    return f"{url}?{urlencode({'next': destination})}"
