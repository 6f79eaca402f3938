from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http.request import split_domain_port, validate_host

from .types import Application, Receive, Scope, Send


def same_origin_only(application: Application, *, origin_required: bool) -> Application:
    """Refuses sockets opened by another site's page. Channels' own check ignores the port."""

    async def checked(scope: Scope, receive: Receive, send: Send) -> None:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        origin = headers.get(b"origin")
        allowed = not origin_required if origin is None else is_ours(origin, headers.get(b"host", ""))
        await (application if allowed else WebsocketDenier.as_asgi())(scope, receive, send)

    return checked


def is_ours(origin: str, host: str) -> bool:
    scheme = settings.SITE_URL.partition(":")[0]
    is_our_host = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return origin == settings.SITE_URL or (is_our_host and origin == f"{scheme}://{host}")
