"""A member's new address counts once the code that was sent to it comes back."""

import time

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.db import IntegrityError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts import limits, mail
from accounts.decorators import PlayerRequest, fresh_sign_in_required, member_required
from accounts.forms import AddressForm, MailedCodeForm
from accounts.signup import set_address


@member_required
@fresh_sign_in_required
def change_address(request: PlayerRequest) -> HttpResponse:
    form = AddressForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        address = form.cleaned_data["email"]
        if limits.allow(request, "mail_link", address=address):
            code = get_adapter().generate_login_code()
            mail.send_now(request, "accounts/mail/code", {"code": code}, address)
            until = time.time() + settings.ACCOUNT_LOGIN_BY_CODE_TIMEOUT
            request.session["new_address"] = {"address": address, "code": code, "until": until}
            return redirect("confirm_address")
        form.add_error(None, limits.TOO_FAST)
    return render(request, "accounts/address.html", {"form": form})


@member_required
def confirm_address(request: PlayerRequest) -> HttpResponse:
    pending = request.session.get("new_address")
    if pending is None:
        return redirect("settings")
    if pending["until"] < time.time():
        messages.error(request, _("That code doesn’t work any more. Please ask for a new one."))
        return redirect("change_address")
    form = MailedCodeForm(request.POST if request.method == "POST" else None, code=pending["code"])
    if form.is_bound and not limits.allow(request, "address_code"):
        messages.error(request, limits.TOO_FAST)
        return redirect("confirm_address")
    if not form.is_valid():
        return render(request, "accounts/confirm_address.html", {"form": form, "email": pending["address"]})
    del request.session["new_address"]
    return _move_to(request, pending["address"])


def _move_to(request: PlayerRequest, address: str) -> HttpResponse:
    old_address = request.user.email
    try:
        set_address(request.user, address)
    except IntegrityError:
        messages.error(request, _("Another account has that address, so yours has not changed."))
        return redirect("change_address")
    update_session_auth_hash(request, request.user)
    if old_address and old_address != address:
        mail.try_to_send("accounts/mail/address_changed", {"address": address}, old_address)
    messages.success(request, _("Your new address is saved."))
    return redirect("settings")
