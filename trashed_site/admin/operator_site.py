from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.contrib.admin import AdminSite
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path, reverse
from django.utils import translation

from accounts.models import SiteSettings
from accounts.views.signin import admin_login
from trashed_site import changelog

from . import front_page, news
from .setup.family import device_has_come
from .setup.page import set_up

# Passwords are changed in a player's own settings, and nothing here looks rows up for a widget.
UNUSED_ROUTES = {"password_change", "password_change_done", "autocomplete", "view_on_site"}
MENU = {
    "games_game": "Games",
    "accounts_user": "Players",
    "games_circle": "Circles",
    "games_seatrequest": "Seat requests",
    "games_notice": "Notices",
    "games_seat": "Seats",
    "games_move": "Moves",
    "accounts_sitesettings": "Site settings",
    "admin_logentry": "Log",
}


class OperatorSite(AdminSite):
    enable_nav_sidebar = False
    final_catch_all_view = False
    index_template = "admin/front_page.html"

    def get_urls(self) -> list[URLPattern | URLResolver]:
        ours: dict[str, Callable[..., HttpResponse]] = {
            "device_has_come": device_has_come,
            "make_backup": front_page.make_a_backup,
            "pause_clocks": partial(front_page.set_clocks, self, paused=True),
            "resume_clocks": partial(front_page.set_clocks, self, paused=False),
            "setup": partial(set_up, self),
            "try_addresses_again": partial(front_page.clear_refused_addresses, self),
            "test_mail": partial(front_page.send_a_test_mail, self),
            "whats_new": partial(news.whats_new, self),
        }
        return [
            *(
                path(f"{name.replace('_', '-')}/", self.admin_view(view), name=name)
                for name, view in ours.items()
            ),
            *(url for url in super().get_urls() if getattr(url, "name", "") not in UNUSED_ROUTES),
        ]

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        """Serve an admin page in English, as our own words there are not translated."""

        @wraps(view)
        def in_english(request: HttpRequest, *args: object, **kwargs: object) -> Any:
            with translation.override("en"):
                response = view(request, *args, **kwargs)
                if isinstance(response, TemplateResponse):
                    response.render()
                    response["Content-Language"] = "en"
                return response

        return super().admin_view(in_english, cacheable)

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        name = SiteSettings.load().name
        context = super().each_context(request)
        urls = {
            f"{app['app_label']}_{model['object_name'].lower()}": model["admin_url"]
            for app in context["available_apps"]
            for model in app["models"]
        }
        menu = [(label, urls[key]) for key, label in MENU.items() if key in urls]
        if request.user.is_superuser:
            menu.append(("Set-up", reverse("admin:setup")))
        names = {"site_header": name, "site_title": f"{name} admin"}
        return context | names | {"menu": menu, "version": changelog.version()}

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        return super().index(request, front_page.context(request))

    def app_index(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return redirect("admin:index")

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return admin_login(request)

    def logout(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return redirect("account_logout")
