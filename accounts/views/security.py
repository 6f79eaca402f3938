"""Settings that open or close a way into an account."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts import sign_in_links, waits
from accounts.decorators import (
    PlayerRequest,
    fresh_sign_in_required,
    member_required,
    player_required,
)
from accounts.forms import PasswordForm, TokenForm
from accounts.sessions import revoke_everything
from accounts.tokens import MAX_TOKENS, create_token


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
    return render(request, "accounts/personal_link.html", {"link": sign_in_links.personal_link(request.user)})


@player_required
def sign_out_everywhere(request: PlayerRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/sign_out_everywhere.html")
    wait = waits.stage(request)
    revoke_everything(request.user, keep_wait=wait in ("waiting", "over"))  # This browser's own goes on.
    update_session_auth_hash(request, request.user)
    messages.success(
        request, _("You are signed out everywhere else, and your old links have stopped working.")
    )
    if wait == "elsewhere":
        messages.success(request, _("The wait is cancelled. Your account stays as it is."))
    return redirect("personal_link" if request.user.is_guest else "settings")


@never_cache
@member_required
@fresh_sign_in_required
def api_tokens(request: PlayerRequest) -> HttpResponse:
    form = TokenForm(request.POST if request.method == "POST" else None)
    tokens = request.user.api_tokens.order_by("-pk")
    new_token = None
    if form.is_valid():
        if tokens.count() >= MAX_TOKENS:
            form.add_error(None, _("You have as many tokens as you can. Revoke one first."))
        else:
            # Shown in this answer, not after a redirect, so that it is never kept in a session.
            new_token = create_token(request.user, form.cleaned_data["label"])
            form = TokenForm()
    return render(request, "accounts/tokens.html", {"form": form, "tokens": tokens, "new_token": new_token})


@require_POST
@member_required
def revoke_token(request: PlayerRequest, token_id: int) -> HttpResponse:
    request.user.api_tokens.filter(pk=token_id).delete()
    messages.success(request, _("That token no longer works."))
    return redirect("api_tokens")
