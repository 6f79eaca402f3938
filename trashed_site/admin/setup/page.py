from http import HTTPStatus

from django.conf import settings
from django.contrib import messages
from django.contrib.admin import AdminSite
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.views.decorators.debug import sensitive_post_parameters

from accounts.decorators import PlayerRequest, fresh_sign_in_required
from accounts.models import SiteSettings
from games.actions.moderation.log import log
from trashed_site import settings_file
from trashed_site.environment import CannotStart
from trashed_site.server import restart

from . import family, saving
from .address import AddressStep
from .backups import BackupStep
from .boot import BootStep
from .mail import MailStep
from .sign_up import SignUpStep
from .step import Step
from .telegram import TelegramStep

STEPS: list[type[Step]] = [BootStep, AddressStep, MailStep, BackupStep, SignUpStep, TelegramStep]


def set_up(site: AdminSite, request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied
    if restart.is_pending() and request.method != "POST":
        return _restarting(request, site)
    if request.method == "HEAD":  # From the page that waits. Drawing this one would use up its message.
        return HttpResponse()
    return _checklist(request, site)  # type: ignore[arg-type]


@sensitive_post_parameters()
@fresh_sign_in_required
def _checklist(request: PlayerRequest, site: AdminSite) -> HttpResponse:
    sent = request.POST.get("step")
    offered = [kind for kind in STEPS if kind.is_offered()]
    steps = [kind(request.user, request.POST if kind.key == sent else None) for kind in offered]
    for step in steps:
        try:
            if step.is_bound and settings.IS_ONE_PROCESS:
                saving.next_settings()  # A file that was spoilt by hand would stop the restart.
            if step.is_valid():
                messages.success(request, _test_and_save(step), extra_tags=step.key)
                if settings.IS_ONE_PROCESS and not saving.is_in_force():
                    restart.request(after_seconds=1)  # For this answer to arrive.
                if restart.is_pending():
                    return _restarting(request, site, step.key)
                return redirect(f"{request.path}#{step.key}")
        except (ValidationError, CannotStart) as error:
            step.add_error(None, error if isinstance(error, ValidationError) else str(error))
    context = {
        "title": "Set-up",
        "steps": steps,
        "is_one_process": settings.IS_ONE_PROCESS,
        "file": settings.DATA_DIR / settings_file.NAME,
        **family.context(request.user),
    }
    return TemplateResponse(request, "admin/setup/page.html", site.each_context(request) | context)


def _restarting(request: HttpRequest, site: AdminSite, key: str = "") -> HttpResponse:
    context = site.each_context(request) | {"title": "Set-up", "key": key}
    return TemplateResponse(request, "admin/setup/restarting.html", context, status=HTTPStatus.ACCEPTED)


def _test_and_save(step: Step) -> str:
    outcome = step.test()
    if changes := step.changes():
        saving.save(changes)
        log(step.admin, SiteSettings.load(), f"Changed {', '.join(changes)} on the Set-up page.")
    step.after_saving()
    return f"Saved. {outcome}" if changes else outcome
