"""The one way to sign somebody in. It goes through allauth, which refuses the banned and asks for TOTP."""

from typing import cast

from allauth.account.utils import perform_login
from django.http import HttpRequest, HttpResponse

from accounts.models import User

PASSED_SECOND_STEP, PROVEN_ADDRESS = "PASSED_SECOND_STEP", "PROVEN_ADDRESS"


def sign_in(
    request: HttpRequest,
    user: User,
    destination: str | None = None,
    *,
    keep_passes: bool = False,
    passed_second_step: bool = False,
    proven_address: str = "",
) -> HttpResponse:
    """Returns the redirect to the destination, or to a step that must come first.

    Devices are shared, so a sign-in drops the browser's seat passes. `keep_passes` is for the same person
    going on, whose requests for a seat are in that cookie too.
    """
    request.META |= {PASSED_SECOND_STEP: passed_second_step, PROVEN_ADDRESS: proven_address}
    details = {"keep_passes": keep_passes}
    return cast(HttpResponse, perform_login(request, user, redirect_url=destination, signal_kwargs=details))
