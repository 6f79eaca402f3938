"""Settings that open or close a way into an account."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import links
from accounts.access import revoke_everything
from accounts.decorators import PlayerRequest, fresh_sign_in_required, member_required, player_required
from accounts.forms import PasswordForm


@sensitive_post_parameters()
@member_required
@fresh_sign_in_required
def password(request: PlayerRequest) -> HttpResponse:
    form = PasswordForm(request.POST if request.method == "POST" else None)
    if "remove" in request.POST:
        request.user.set_unusable_password()
        messages.success(request, _("Your password is gone. You can sign in with a code."))
    elif form.is_valid():
        request.user.set_password(form.cleaned_data["password"])
        messages.success(request, _("Your password is saved."))
    else:
        return render(request, "accounts/password.html", {"form": form})
    request.user.save(update_fields=["password"])
    update_session_auth_hash(request, request.user)
    return redirect("settings")


@never_cache
@player_required
def personal_link(request: PlayerRequest) -> HttpResponse:
    if not request.user.is_guest:
        return redirect("settings")
    return render(request, "accounts/personal_link.html", {"link": links.personal_link(request.user)})


@player_required
def sign_out_everywhere(request: PlayerRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/sign_out_everywhere.html")
    revoke_everything(request.user)
    update_session_auth_hash(request, request.user)
    messages.success(
        request, _("You are signed out everywhere else, and your old links have stopped working.")
    )
    return redirect("personal_link" if request.user.is_guest else "settings")
