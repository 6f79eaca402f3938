"""Carrying a sign-in along: the page at the old address, and the link that it opens at the new one."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from accounts import carried_sign_ins
from accounts.decorators import current_user
from accounts.redirects import next_url, with_next
from accounts.signing_in import sign_in


def way_to_site(request: HttpRequest, destination: str, status: int = 200) -> HttpResponse:
    """The page that leads from another address to `destination` under SITE_URL."""
    user = current_user(request)
    context = {
        "site_url": settings.SITE_URL,
        "site_settings": None,  # The site's name and banner are not for whoever points a domain at it.
        "next": destination,
        "player": user if user and carried_sign_ins.may_be_carried(user) else None,
    }
    response = render(request, "accounts/moved.html", context, status=status)
    # The usual policy would stop the button's redirect to another address.
    response["Content-Security-Policy"] = (
        f"default-src 'self'; img-src 'self' data:; form-action 'self' {settings.SITE_URL}; "
        "base-uri 'none'; frame-ancestors 'none'"
    )
    return response


# Django's check needs an allowed host. A forged request gains nothing: its token goes only to SITE_URL.
@csrf_exempt
@never_cache
def leave(request: HttpRequest) -> HttpResponse:
    destination = next_url(request, "home")
    if request.method != "POST":
        return way_to_site(request, destination)
    user = current_user(request)
    if not (user and carried_sign_ins.may_be_carried(user)):
        return HttpResponseRedirect(settings.SITE_URL + destination)
    link = carried_sign_ins.new_link(user, request.session.get("signed_in_at", 0))
    return HttpResponseRedirect(with_next(link, destination))


@never_cache
def arrive(request: HttpRequest, token: str) -> HttpResponse:
    destination = next_url(request)
    found = carried_sign_ins.find(token)
    if found and found.user == request.user:
        carried_sign_ins.spend(token)
        return HttpResponseRedirect(destination)
    if found and request.method != "POST":
        return render(request, "accounts/carried_sign_in.html", {"player": found.user, "next": destination})
    if found and carried_sign_ins.spend(token):
        # It is the same sign-in, so it has passed its second step and is no fresher.
        response = sign_in(request, found.user, destination, keep_passes=True, passed_second_step=True)
        request.session.update({"signed_in_at": found.signed_in_at, "carried_by": token})
        return response
    if request.method == "POST" and request.session.get("carried_by") == token:  # A double click.
        return HttpResponseRedirect(destination)
    return render(request, "accounts/carried_sign_in.html", status=410)
