"""“Is it really you?” It takes no address, so it can confirm nobody but the member who is signed in."""

from allauth.account.adapter import get_adapter
from allauth.mfa.utils import is_mfa_enabled
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import codes, limits, sessions
from accounts.decorators import PlayerRequest, member_required
from accounts.forms import AppCodeForm, ProofForm
from accounts.models import Service, User
from accounts.redirects import next_url, with_next
from accounts.sign_in_links import signin_command
from accounts.signing_in import sign_in


@sensitive_post_parameters()
@never_cache
@member_required
def confirm_self(request: PlayerRequest) -> HttpResponse:
    user, posted = request.user, request.POST
    app_code = AppCodeForm(posted if "code" in posted else None, user=user)
    form = ProofForm(posted if request.method == "POST" and not app_code.is_bound else None)
    if app_code.is_valid():
        app_code.save()
        sessions.note_sign_in(request)
        return redirect(next_url(request))
    if user.email and form.is_valid():
        try:
            if password := form.cleaned_data["password"]:
                _check_password(request, password)
                return sign_in_again(request, user)
            return _send_code(request, user.email)
        except ValidationError as error:
            form.add_error(None, error)
    context = {
        "form": form,
        "app_code": app_code if is_mfa_enabled(user) else None,
        "next": next_url(request),
    }
    if user.is_superuser and user.email and Service.MAIL.fault():
        context["command"] = signin_command(user.email, with_path=True)
    return render(request, "account/reauthenticate.html", context)


def sign_in_again(request: HttpRequest, user: User) -> HttpResponse:
    """Through allauth, which goes on to ask for the app's code where two-step sign-in is on."""
    return sign_in(request, user, next_url(request))


def _check_password(request: PlayerRequest, password: str) -> None:
    if get_adapter().authenticate(request, email=request.user.email, password=password) != request.user:
        raise ValidationError(_("That isn’t your password. Please try again."))


def _send_code(request: PlayerRequest, address: str) -> HttpResponse:
    if not limits.allow(request, "mail_link"):
        raise ValidationError(limits.TOO_FAST)
    codes.send(request, codes.MailedCode(codes.Purpose.CONFIRM_SELF, address))
    return redirect(with_next(reverse("account_confirm_login_code"), next_url(request)))
