from functools import cache
from urllib.parse import unquote
from zoneinfo import available_timezones

from django.http import HttpRequest


@cache
def zone_names() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def browser_zone(request: HttpRequest) -> str:
    """The time zone that the page's script put in a cookie, or "" if there is no such zone."""
    name = unquote(request.COOKIES.get("zone", ""))
    return name if name and name in zone_names() else ""
