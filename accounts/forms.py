# allauth has no type information, so its classes count as Any.
# mypy: allow-subclassing-any

from typing import Any, cast

from allauth.account.forms import ConfirmLoginCodeForm, LoginForm
from allauth.mfa.base.forms import AuthenticateForm
from allauth.mfa.totp.forms import ActivateTOTPForm
from django import forms
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts import signup
from accounts.decorators import current_user
from accounts.fields import AddressField, CodeField
from accounts.guests import create_guest
from accounts.models import User
from accounts.names import NameField, tidy


class SignInForm(LoginForm):
    """Sends a code to any address, so a newcomer is not turned away and nobody learns who is a member."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = AddressField()
        self.fields["password"] = forms.CharField(
            label=_("Password"),
            label_suffix="",
            required=False,
            strip=False,
            widget=forms.PasswordInput({"autocomplete": "current-password"}),
        )

    def login(self, request: HttpRequest, redirect_url: str | None = None) -> HttpResponse:
        self.user = User.objects.filter(email=self.cleaned_data["login"]).first()
        if self.user is None and signup.may_sign_up(request):
            self.user = self.newcomer()
        return cast(HttpResponse, super().login(request, redirect_url))

    def newcomer(self) -> User:
        """The guest who becomes a member when the code comes back."""
        return create_guest(str(signup.NO_NAME_YET))


class SignUpForm(SignInForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["password"]
        self.guest = current_user(self.request)
        if self.guest is None:
            self.fields["name"] = NameField()
            self.order_fields(["name"])

    def newcomer(self) -> User:
        return self.guest or create_guest(self.cleaned_data["name"])


class MailedCodeForm(ConfirmLoginCodeForm):
    code = CodeField()


class AppCodeForm(AuthenticateForm):
    code = CodeField()


class FirstAppCodeForm(ActivateTOTPForm):
    code = CodeField()


class AddressForm(forms.Form):
    email = AddressField()


class NameForm(forms.Form):
    name = NameField()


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
