from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts import first_admin
from accounts.decorators import current_user
from accounts.forms import FirstAdminForm
from accounts.models import User
from accounts.signing_in import sign_in
from accounts.signup import create_member


@never_cache
def claim(request: HttpRequest, key: str) -> HttpResponse:
    if not first_admin.is_valid(key):
        return render(request, "accounts/first_admin_ended.html", status=410)
    user = current_user(request)
    if user and not user.is_guest:
        if request.method != "POST":
            return render(request, "accounts/first_admin.html")
        _promote(user)
        return redirect("admin:setup")
    form = FirstAdminForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/first_admin.html", {"form": form})
    address = form.cleaned_data["email"]
    admin = User.objects.filter(email=address).first() or create_member(form.cleaned_data["name"], address)
    _promote(admin)
    return sign_in(request, admin, reverse("admin:setup"))


def _promote(user: User) -> None:
    user.is_staff = user.is_superuser = user.is_active = True
    user.save(update_fields=["is_staff", "is_superuser", "is_active"])
    first_admin.spend()
