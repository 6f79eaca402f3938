"""What a browser needs to take pushes and to install the site."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from accounts import two_players
from accounts.cookies import PUSH_COOKIE, keep
from accounts.decorators import PlayerRequest, player_required
from accounts.models import SiteSettings
from accounts.views.home_screen import start_url
from games.actions import reminders
from games.errors import Refused
from games.models import PushSubscription
from games.notices.pusher import usable_subscriptions

View = Callable[[HttpRequest], HttpResponse]

NIGHT_BLUE = "#14233f"


@require_POST
@player_required
def push(request: PlayerRequest) -> HttpResponse:
    """Answers whether this browser now takes the player's notices."""
    user, sent = request.user, request.POST
    endpoint = sent.get("endpoint", "")
    try:
        if sent.get("do") == "on":
            keys = {name: sent.get(name, "") for name in ("p256dh", "auth")}
            reminders.subscribe(user=user, endpoint=endpoint, **keys)
        elif sent.get("do") == "off":
            reminders.end_subscription(user=user, endpoint=endpoint)
    except Refused as refusal:
        return JsonResponse({"on": False, "error": str(refusal)}, status=refusal.status)
    mine = dict(usable_subscriptions().filter(user=user).values_list("endpoint", "pk"))
    response = JsonResponse({"on": endpoint in mine})
    if endpoint in mine:
        keep(response, PUSH_COOKIE, str(mine[endpoint]))
    return response


def stop_pushing_here(request: HttpRequest, response: HttpResponse, user_id: int) -> None:
    """A player has left this browser, and whoever uses it next must not get their messages."""
    theirs = {str(each.pk): each for each in PushSubscription.objects.filter(user=user_id)}
    if here := theirs.get(request.COOKIES.get(PUSH_COOKIE, "")):
        reminders.end_subscription(user=here.user, endpoint=here.endpoint)
    elif theirs:
        # It may be one that the cookie does not know. The browser drops it along with its service worker.
        response["Clear-Site-Data"] = '"storage"'


def leaving_player_middleware(get_response: View) -> View:
    """For signing out, and for every way in which somebody else signs in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        before = request.user.pk
        response = get_response(request)
        if before and before != request.user.pk:
            # A guest may be about to become one with the new player, notifications and all.
            other = two_players.asked_about(request)
            if not (other and other.is_guest and other.pk == before):
                stop_pushing_here(request, response, before)
        return response

    return middleware


@require_safe
@cache_control(private=True, no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    name = SiteSettings.load().name
    icons = [
        {
            "src": static(f"icons/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": use,
        }
        for size in (192, 512)
        for use in ("any", "maskable")
    ]
    body = {
        "name": name,
        "short_name": name,
        "id": reverse("home"),
        "scope": reverse("home"),
        "start_url": start_url(request),
        "display": "standalone",
        "background_color": NIGHT_BLUE,
        "theme_color": NIGHT_BLUE,
        "icons": icons,
    }
    return JsonResponse(body, content_type="application/manifest+json")
