"""Starting, watching and cancelling the wait of a member whose mailbox is dead."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import limits, mail, waits
from accounts.decorators import PlayerRequest, member_required


@never_cache
@member_required
def wait(request: PlayerRequest) -> HttpResponse:
    user, wish = request.user, request.POST.get("do")
    if not user.email:
        return redirect("change_address")
    if wish == "cancel":
        waits.cancel(user)
        messages.success(request, _("The wait is cancelled. Your account stays as it is."))
        return redirect("settings")
    if wish != "begin" or waits.stage(request) != "none":
        return render(request, "accounts/wait.html")
    if limits.allow(request, "mail_link"):
        waits.begin(request, user)
        # A dead mailbox may well refuse it.
        mail.try_to_send(
            "accounts/mail/wait", {"name": user.name, "url": waits.cancel_link(user)}, user.email
        )
    else:
        messages.error(request, limits.TOO_FAST)
    return redirect("wait")


@never_cache
def cancel_by_link(request: HttpRequest, user_id: int, signature: str) -> HttpResponse:
    user = waits.user_for_cancel_link(user_id, signature)
    if user and request.method == "POST":
        waits.cancel(user)
    return render(request, "accounts/cancel_wait.html", {"player": user}, status=200 if user else 410)
