"""A mailed code shows that this browser's user can read an address.

allauth's own codes are tied to one account that exists already. Ours are tied to the address, so no account
is made before the code comes back, and it can lead to any of the players who share the address.
"""

import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum, auto

from allauth.account.adapter import get_adapter
from allauth.account.forms import ConfirmLoginCodeForm
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from accounts import mail, sign_in_mail
from accounts.fields import CodeField
from accounts.sign_in_mail import Sent

SESSION_KEY = "mailed_code"
RAN_OUT = _("That code doesn’t work any more. Please ask for a new one.")


class Purpose(StrEnum):
    SIGN_IN = auto()
    SIGN_UP = auto()
    CONFIRM_SELF = auto()
    NEW_ADDRESS = auto()


@dataclass(frozen=True)
class MailedCode:
    """The newest code that a browser asked for. With no `code`, none was sent and none is right."""

    purpose: str
    address: str
    name: str = ""
    code: str = ""
    until: float = field(default_factory=lambda: time.time() + settings.ACCOUNT_LOGIN_BY_CODE_TIMEOUT)
    wrong_tries: int = 0
    is_in_doubt: bool = False  # The page must not say whether a mail went.

    @property
    def has_run_out(self) -> bool:
        # Far more time is left than a code is given only if the clock has been set back.
        is_old = not 0 <= self.until - time.time() <= 2 * settings.ACCOUNT_LOGIN_BY_CODE_TIMEOUT
        return is_old or self.wrong_tries >= settings.ACCOUNT_LOGIN_BY_CODE_MAX_ATTEMPTS


class CodeForm(ConfirmLoginCodeForm):  # type: ignore[misc]
    code = CodeField()


def send(request: HttpRequest, asked: MailedCode) -> None:
    """For a member who is signed in."""
    code = get_adapter().generate_login_code()
    if not mail.try_to_send("accounts/mail/code", {"code": code}, asked.address):
        raise mail.failure_page(request, asked.address)
    remember(request, replace(asked, code=code))


def send_for_sign_in(request: HttpRequest, asked: MailedCode) -> None:
    code, earlier = get_adapter().generate_login_code(), recall(request)
    sent = sign_in_mail.send(request, asked.address, code=code)
    if sent is Sent.NO:  # The code of the last mail that did go stays right.
        code = (
            earlier.code if earlier and earlier.address == asked.address and not earlier.has_run_out else ""
        )
    remember(request, replace(asked, code=code, is_in_doubt=sent is not Sent.OPENLY))


def remember(request: HttpRequest, asked: MailedCode, key: str = SESSION_KEY) -> None:
    request.session[key] = asdict(asked)


def recall(request: HttpRequest, key: str = SESSION_KEY) -> MailedCode | None:
    return MailedCode(**request.session[key]) if key in request.session else None


def code_page(
    request: HttpRequest, asked: MailedCode, *, if_right: Callable[[], HttpResponse], ask_again: str
) -> HttpResponse:
    """Show the form for the code, or answer it."""
    form = CodeForm(request.POST if request.method == "POST" else None, code=asked.code)
    if form.errors:
        asked = replace(asked, wrong_tries=asked.wrong_tries + 1)
        remember(request, asked)
    if asked.has_run_out:
        messages.error(request, RAN_OUT)
        return HttpResponseRedirect(ask_again)
    if form.is_valid():
        del request.session[SESSION_KEY]
        return if_right()
    doubts = asked.is_in_doubt and sign_in_mail.doubts(request, asked.address)
    context = {"form": form, "address": asked.address, "ask_again": ask_again, "doubts": doubts}
    return render(request, "accounts/code.html", context)
