# allauth has no type information, so its classes count as Any.
# mypy: allow-subclassing-any

from typing import Any, cast

from allauth.account.forms import LoginForm
from allauth.mfa.base.forms import AuthenticateForm
from allauth.mfa.totp.forms import ActivateTOTPForm
from django import forms
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import codes
from accounts.fields import AddressField, CodeField, FaceField
from accounts.names import NameField, tidy
from accounts.redirects import next_url, with_next
from accounts.signup import may_sign_up

STRANGERS_SESSION_SECONDS = 24 * 3600  # Not a year, so that strangers cannot fill the disk.


class ProofForm(forms.Form):
    """Without a password, it asks for a code by mail."""

    password = forms.CharField(
        label=_("Password"),
        label_suffix="",
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )


class SignInForm(LoginForm):
    """Answers alike for any address, so that nobody learns who plays here."""

    purpose = codes.Purpose.SIGN_IN

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = AddressField()
        self.fields["password"] = ProofForm().fields["password"]

    def login(self, request: HttpRequest, redirect_url: str | None = None) -> HttpResponse:
        if self.cleaned_data.get("password"):
            return cast(HttpResponse, super().login(request, redirect_url))
        asked = codes.MailedCode(self.purpose, self.cleaned_data["login"], self.cleaned_data.get("name", ""))
        codes.send_for_sign_in(request, asked)
        if not (request.user.is_authenticated or may_sign_up(request)):
            request.session.set_expiry(STRANGERS_SESSION_SECONDS)
        return redirect(with_next(reverse("account_confirm_login_code"), next_url(request)))


class SignUpForm(SignInForm):
    purpose = codes.Purpose.SIGN_UP

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["password"]
        if not self.request.user.is_authenticated:
            self.fields["name"] = NameField()
            self.order_fields(["name"])


class AppCodeForm(AuthenticateForm):
    code = CodeField()


class FirstAppCodeForm(ActivateTOTPForm):
    code = CodeField()


class AddressForm(forms.Form):
    email = AddressField()


class NameForm(forms.Form):
    name = NameField()


class FaceForm(forms.Form):
    face = FaceField()


class NameAndFaceForm(FaceForm, NameForm):
    pass


class FirstAdminForm(forms.Form):
    name = NameField()
    email = AddressField()


class PasswordForm(forms.Form):
    password = forms.CharField(
        label=_("New password"),
        label_suffix="",
        help_text=_("8 characters or more."),
        strip=False,
        validators=[validate_password],
        error_messages={"required": _("Please type a password.")},
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class TokenForm(forms.Form):
    label = forms.CharField(
        label=_("What is it for?"),
        label_suffix="",
        max_length=60,
        error_messages={
            "required": _("Please type a name."),
            "max_length": _("That is too long. Please make it shorter."),
        },
    )

    def clean_label(self) -> str:
        return tidy(self.cleaned_data["label"]) or "?"
