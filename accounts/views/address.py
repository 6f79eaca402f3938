"""A member's new address counts once the code that was sent to it comes back."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.db import IntegrityError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import codes, limits, mail, mail_budget
from accounts.decorators import PlayerRequest, fresh_sign_in_or_wait_required, member_required
from accounts.forms import AddressForm
from accounts.signup import set_address


@member_required
@fresh_sign_in_or_wait_required
def change_address(request: PlayerRequest) -> HttpResponse:
    form = AddressForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        address = form.cleaned_data["email"]
        if not limits.allow(request, "mail_link", address=address):
            form.add_error(None, limits.TOO_FAST)
        elif not mail_budget.spend():
            form.add_error(None, mail_budget.SPENT)
        else:
            codes.send(request, codes.MailedCode(codes.Purpose.NEW_ADDRESS, address))
            return redirect("confirm_address")
    return render(request, "accounts/address.html", {"form": form})


@member_required
def confirm_address(request: PlayerRequest) -> HttpResponse:
    asked = codes.recall(request)
    if asked is None or asked.purpose != codes.Purpose.NEW_ADDRESS:
        return redirect("settings")
    return codes.code_page(
        request, asked, if_right=lambda: _move_to(request, asked.address), ask_again=reverse("change_address")
    )


def _move_to(request: PlayerRequest, address: str) -> HttpResponse:
    old_address = request.user.email
    try:
        set_address(request.user, address)
    except IntegrityError:
        messages.error(request, _("Another account has that address, so yours has not changed."))
        return redirect("change_address")
    update_session_auth_hash(request, request.user)
    mail.tell_old_address(old_address, request.user)
    messages.success(request, _("Your new address is saved."))
    return redirect("settings")
