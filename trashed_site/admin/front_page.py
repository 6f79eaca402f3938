from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import cast

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.admin import AdminSite
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse

from accounts.fields import AddressField
from accounts.models import SiteSettings, User
from games.actions.moderation.log import log
from games.actions.moderation.site import set_clocks_paused, try_addresses_again
from games.admin.actions import Action, Confirmation, confirm
from games.notices.mailer import send_test_mail
from games.queries import activity
from trashed_site import changelog
from trashed_site.backup.automatic import back_up_today
from trashed_site.backup.format import BackupError

from . import news
from .health import Health

DAYS_IN_CHART = 14
# In the units of the chart's viewBox.
BAR_PITCH, TALLEST_BAR, BASELINE = 30, 100, 118

PAUSE_CLOCKS = Action[None](
    name="pause_clocks",
    label="Pause all clocks",
    explanation="For a holiday or for repairs. Nobody runs out of time until you resume them, and every "
    "clock then has the time that it had. People can still move if they like.",
    done="All clocks are paused.",
    run=partial(set_clocks_paused, paused=True),
    form=Confirmation,
)
RESUME_CLOCKS = Action[None](
    name="resume_clocks",
    label="Resume all clocks",
    explanation="Every clock runs again with the time that it had. Games paused one by one stay paused. "
    "Notices that were waiting for the site’s address or mail go out now, as far as they can.",
    done="The clocks run again.",
    run=partial(set_clocks_paused, paused=False),
    form=Confirmation,
)
TRY_ADDRESSES_AGAIN = Action[None](
    name="try_addresses_again",
    label="Try all refused addresses again",
    explanation="For when the mail server was wrong to say that they do not exist. Turns that wait are "
    "announced there now, and an address that is refused again is marked again.",
    done="The site writes to those addresses again.",
    run=try_addresses_again,
    form=Confirmation,
)


@dataclass(frozen=True)
class Bar:
    day: date
    turns: int
    x: int
    y: int
    height: int

    @property
    def label(self) -> str:
        return f"{self.turns // 1000}k" if self.turns >= 10_000 else str(self.turns)


class Recipient(forms.Form):
    address = AddressField()

    def __init__(self, request: HttpRequest) -> None:
        data = request.POST if request.method == "POST" else None
        super().__init__(data, initial={"address": cast(User, request.user).mail_to}, label_suffix="")
        self.fields["address"].label = "Address for a test mail"


def context(request: HttpRequest) -> dict[str, object]:
    health = Health()
    return {
        "title": "Is all well?",
        "health": health,
        "worries": health.worries(),
        "news": news.drawn(changelog.unread()) if request.user.is_superuser else [],
        "games": activity.games_by_status(),
        "bars": bars(activity.turns_a_day(DAYS_IN_CHART)),
        "mail_form": Recipient(request),
    }


def bars(turns: dict[date, int]) -> list[Bar]:
    most = max(*turns.values(), 1)
    heights = [max(1, round(TALLEST_BAR * count / most)) for count in turns.values()]
    return [
        Bar(day, count, place * BAR_PITCH, BASELINE - height, height)
        for place, ((day, count), height) in enumerate(zip(turns.items(), heights, strict=True))
    ]


def set_clocks(site: AdminSite, request: HttpRequest, *, paused: bool) -> HttpResponse:
    _require_admin(request)
    action = PAUSE_CLOCKS if paused else RESUME_CLOCKS
    return confirm(request, action, None, site.each_context(request), back=reverse("admin:index"))


def clear_refused_addresses(site: AdminSite, request: HttpRequest) -> HttpResponse:
    _require_admin(request)
    return confirm(
        request, TRY_ADDRESSES_AGAIN, None, site.each_context(request), back=reverse("admin:index")
    )


def send_a_test_mail(site: AdminSite, request: HttpRequest) -> HttpResponse:
    admin = _require_admin(request)
    form = Recipient(request)
    page = site.each_context(request) | {"title": "Test mail", "mail_form": form}
    if form.is_valid():
        page["accepted"], page["answer"] = send_test_mail(form.cleaned_data["address"])
        log(admin, SiteSettings.load(), "Sent a test mail.")
    return TemplateResponse(request, "admin/test_mail.html", page)


def make_a_backup(request: HttpRequest) -> HttpResponse:
    """Not an Action, whose transaction would hold up moves for as long as the backup takes."""
    admin = _require_admin(request)
    if request.method == "POST":
        with suppress(BackupError):  # The front page gives its cause and cure.
            back_up_today(again=True)
            log(admin, SiteSettings.load(), "Made a backup.")
            messages.success(request, f"A backup was made in {settings.TRASHED_BACKUP_DIR}.")
    return redirect("admin:index")


def _require_admin(request: HttpRequest) -> User:
    if not request.user.is_superuser:
        raise PermissionDenied
    return request.user
