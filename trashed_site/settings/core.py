"""What is the same on every site: apps, middleware, templates, languages, static files, limits and logs."""

import base64
import hmac
from pathlib import Path

import django_stubs_ext

from trashed_site import data_folder, environment

from .address import BEHIND_HTTPS

django_stubs_ext.monkeypatch()

_package = Path(__file__).resolve().parents[1]
# A wheel carries templates, static files and translations inside the package; a checkout has them beside it.
BASE_DIR = _package if (_package / "templates").is_dir() else _package.parent

SECRET_KEY = (
    environment.read("SECRET_KEY", str, "text")
    or data_folder.read(data_folder.SECRET_KEY)
    # Only for commands that need no site, such as `verify`.
    or data_folder.new_secret_key()
)
# Derived, so that every machine of a site, and a restored backup, has the same key for push messages.
_vapid_key = hmac.digest(SECRET_KEY.encode(), b"trashed web push", "sha256")
VAPID_PRIVATE_KEY = base64.urlsafe_b64encode(_vapid_key).rstrip(b"=").decode()

TRASHED_RATE_LIMITS = environment.switch("TRASHED_RATE_LIMITS", default=True)
# The site never ends TLS itself, so https means that a proxy stands in front.
TRASHED_PROXY_COUNT = environment.number("TRASHED_PROXY_COUNT", default=int(BEHIND_HTTPS), most=9)
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

INSTALLED_APPS = [
    "trashed_site",
    "accounts",
    "games",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "django_htmx",
]
MIDDLEWARE = [
    "trashed_site.web.health.healthz",
    "trashed_site.web.middleware.client_address",
    "django.middleware.security.SecurityMiddleware",
    "trashed_site.web.middleware.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "trashed_site.web.middleware.CompressPages",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.player_middleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "trashed_site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context.site",
            ]
        },
    }
]

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("hy", "Հայերեն")]
LOCALE_PATHS = [BASE_DIR / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
STATIC_ROOT = data_folder.location() / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "trashed_site.web.static.StaticFiles"},
}
FILE_UPLOAD_PERMISSIONS = 0o600
WHITENOISE_USE_FINDERS = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacting": {"class": "trashed_site.logs.RedactingFormatter"}},
    "filters": {"outages": {"()": "trashed_site.logs.BriefOutages"}},
    "handlers": {
        "terminal": {"class": "logging.StreamHandler", "formatter": "redacting", "filters": ["outages"]}
    },
    "root": {"handlers": ["terminal"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "trashed_site": {"level": "INFO"},
    },
}
