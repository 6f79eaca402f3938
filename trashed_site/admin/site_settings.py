from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from accounts.models import SiteSettings
from accounts.names import tidy


class SiteSettingsForm(forms.ModelForm[SiteSettings]):
    open_signup = forms.BooleanField(
        label="Open sign-up",
        required=False,
        help_text="If off, new members and new guests need an invite link. With an https address it is off "
        "until you turn it on.",
    )

    class Meta:
        model = SiteSettings
        fields = ["name", "banner", "open_signup", "guests", "open_tables", "new_address_mails"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["open_signup"] = self.instance.is_open
        self.fields["new_address_mails"].required = False

    def clean_open_signup(self) -> bool | None:
        """A box that was left as it was is no choice, and must not keep a site open when it goes public."""
        chosen: bool = self.cleaned_data["open_signup"]
        return self.instance.open_signup if chosen == self.instance.is_open else chosen

    def clean_new_address_mails(self) -> int:
        typed: int | None = self.cleaned_data["new_address_mails"]
        return self.instance.new_address_mails if typed is None else typed

    def clean_name(self) -> str:
        if name := tidy(self.cleaned_data["name"]):
            return name
        raise forms.ValidationError("The site needs a name.")

    def clean_banner(self) -> str:
        return tidy(self.cleaned_data["banner"])


class SiteSettingsAdmin(admin.ModelAdmin[SiteSettings]):
    """Shows the form in place of the list, as there is one row, which may not be stored yet."""

    def get_urls(self) -> list[URLPattern]:
        return [path("", self.admin_site.admin_view(self.edit), name="accounts_sitesettings_changelist")]

    def edit(self, request: HttpRequest) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        data = request.POST if request.method == "POST" else None
        form = SiteSettingsForm(data, instance=SiteSettings.load(), label_suffix="")
        if form.is_valid():
            with transaction.atomic():
                self.log_change(request, form.save(), self.construct_change_message(request, form, []))
            messages.success(request, "The settings are saved.")
            return redirect(request.path)
        context = self.admin_site.each_context(request) | {"title": "Site settings", "form": form}
        return TemplateResponse(request, "admin/site_settings.html", context)
