from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts import waits
from accounts.models import SiteSettings


def site(request: HttpRequest) -> dict[str, Any]:
    return {
        "site_settings": SimpleLazyObject(SiteSettings.load),
        "site_url": settings.SITE_URL,
        "is_at_home": not settings.BEHIND_HTTPS,
        "mail_is_printed": settings.MAIL_IS_PRINTED,
        "wait_stage": SimpleLazyObject(lambda: waits.stage(request)),
    }
