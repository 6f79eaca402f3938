from django.conf import settings
from django.http.request import split_domain_port, validate_host

from .types import Scope


def has_trusted_origin(scope: Scope) -> bool:
    """False for a socket that another site's page opened. Channels' own check would ignore the port."""
    headers: dict[str, str] = {
        name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]
    }
    if "origin" not in headers:
        # A program, which has a token instead. A page cannot set this header on a socket.
        return headers.get("authorization", "").lower().startswith("bearer ")
    host, scheme = headers.get("host", ""), settings.SITE_URL.partition(":")[0]
    is_our_host = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return headers["origin"] == settings.SITE_URL or (
        is_our_host and headers["origin"] == f"{scheme}://{host}"
    )
