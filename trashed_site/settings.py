"""Django's settings. docs/operators/settings.md lists what the environment and settings.env can change."""

import base64
import hmac
import os
import ssl
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import unquote, urlsplit

import django_stubs_ext

from trashed_site import data_folder, environment
from trashed_site.environment import (
    default_sender,
    host_of,
    parse_database_url,
    parse_email_url,
    parse_redis_url,
    parse_sender,
    parse_site_url,
)

django_stubs_ext.monkeypatch()

_package = Path(__file__).resolve().parent
# A wheel carries templates, static files and translations inside the package; a checkout has them beside it.
BASE_DIR = _package if (_package / "templates").is_dir() else _package.parent
DATA_DIR = data_folder.location()
_serving = os.environ.get(environment.SERVING)
# Only under `serve` can a setting that the Set-up page saves reach the whole site.
IS_ONE_PROCESS = bool(_serving)
DEBUG = _serving == "dev"
SAVED_WITH_SECRETS = environment.saved()  # Debug pages hide a setting with such a name.
TRASHED_BACKUP_DIR = data_folder.backups()

SECRET_KEY = (
    environment.read("SECRET_KEY", str, "text")
    or data_folder.read(data_folder.SECRET_KEY)
    # Only for commands that need no site, such as `verify`.
    or data_folder.new_secret_key()
)
# Derived, so that every machine of a site, and a restored backup, has the same key for push messages.
_vapid_key = hmac.digest(SECRET_KEY.encode(), b"trashed web push", "sha256")
VAPID_PRIVATE_KEY = base64.urlsafe_b64encode(_vapid_key).rstrip(b"=").decode()


# Where people reach the site, and what follows from that

_chosen = environment.read(
    "SITE_URL", parse_site_url, "an address with no path, like https://cards.example.org"
)
_listening_at = os.environ.get(environment.LISTENING_AT, "").split()
SITE_URL_IS_SET = _chosen is not None
SITE_URL = (
    _chosen
    or next(iter(_listening_at), None)
    # So that `adduser` prints links to the port that `serve` was given.
    or data_folder.read(data_folder.ADDRESS)
    or "http://127.0.0.1:8000"
)
# Players come by whatever address the router has given this computer.
IS_ON_HOME_NETWORK = _serving == "everywhere" and not SITE_URL_IS_SET
LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS = [*map(host_of, [SITE_URL, *_listening_at]), *LOOPBACK]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
CSRF_FAILURE_VIEW = "trashed_site.server.addresses.csrf_failure"

# A remembered address is only for links: `serve` without SITE_URL is plain http again.
BEHIND_HTTPS = _https = SITE_URL_IS_SET and SITE_URL.startswith("https://")
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _https else None
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https
SECURE_SSL_HOST = urlsplit(SITE_URL).netloc if _https else None
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _https else 0
# HSTS for subdomains, and preloading, would bind other sites of the operator's domain.
# W001 does not know a subclass of SecurityMiddleware when it sees one.
SILENCED_SYSTEM_CHECKS = ["security.W001", "security.W005", "security.W021"]
# Browsers ignore this header over plain http, and complain about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None
# Addresses hold invites and keys, so a Referer names only the origin.
SECURE_REFERRER_POLICY = "strict-origin"
# The site never ends TLS itself, so https means that a proxy stands in front.
TRASHED_PROXY_COUNT = environment.number("TRASHED_PROXY_COUNT", default=int(BEHIND_HTTPS), most=9)
TRASHED_ADDRESS_CHECK = environment.switch("TRASHED_ADDRESS_CHECK", default=True)
TRASHED_RESOLVER = (
    environment.read("TRASHED_RESOLVER", environment.parse_resolver, "like https://dns.google/resolve")
    or "https://1.1.1.1/dns-query"
)
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
# On top of that, where a class list is uploaded. deploy/nginx.conf must leave room for both.
LARGEST_LIST_FILE = 1024 * 1024


# Apps, pages, languages and static files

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
    "trashed_site.server.middleware.local_requests_only",
    "trashed_site.server.health.healthz",
    "trashed_site.server.address_check.answer_address_check",
    "trashed_site.server.middleware.client_address",
    "trashed_site.server.addresses.HttpsUnlessDirect",
    "trashed_site.server.middleware.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "games.views.offline.worker_before_sessions",
    "trashed_site.server.damage.refuse_while_damaged",
    "trashed_site.server.middleware.follow_the_clock",
    "trashed_site.server.way_in.note_requests",
    "trashed_site.server.other_devices.note_other_devices",
    "trashed_site.server.middleware.CompressPages",
    "accounts.cookies.CarryingSessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.player_middleware",
    "games.views.notices.push.leaving_player_middleware",
    "games.views.recovery.returning.returning_guest_middleware",
    "trashed_site.server.addresses.lead_to_site_url",
    "django.middleware.common.CommonMiddleware",  # It would refuse a wrong host with a traceback.
    "accounts.middleware.drop_punctuation_after_links",
    "django_htmx.middleware.HtmxMiddleware",
    "games.clubs.middleware.PupilsMiddleware",
    "games.clubs.views.ended_cards.EndedCardsMiddleware",
    "games.views.visitors.RefusalsMiddleware",
]
ROOT_URLCONF = "trashed_site.urls"
TEMPLATES = [
    {
        "BACKEND": "trashed_site.marking.Templates",
        "NAME": "django",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context_processors.site",
                "trashed_site.server.addresses.moved_notice",
            ],
            "builtins": ["trashed_site.marking"],
            "libraries": {"circles": "games.circles.tags", "clubs": "games.clubs.tags"},
        },
    }
]

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("ru", "Русский"),
    ("hy", "Հայերեն"),
]
LOCALE_PATHS = [BASE_DIR / "locale"]
TIME_ZONE = "UTC"
# Tests turn this off, as they jump the clock to make time pass.
WATCH_MACHINE_CLOCK = True

STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
STATIC_ROOT = data_folder.location() / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "trashed_site.server.static.StaticFiles"},
}
FILE_UPLOAD_PERMISSIONS = 0o600
WHITENOISE_USE_FINDERS = True


# The database, Redis and Celery

_sqlite = {
    "ENGINE": "trashed_site.database.sqlite",
    "NAME": DATA_DIR / data_folder.DATABASE,
    "OPTIONS": {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 3,
    },
}
_postgresql = environment.read(
    "DATABASE_URL", parse_database_url, f"like postgres://user:password@host/name. {environment.ESCAPING}"
)
# Requests and tasks run on a fixed set of threads, and each thread keeps its connection.
DATABASES = {"default": {**(_postgresql or _sqlite), "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = environment.read(
    "REDIS_URL", parse_redis_url, f"like redis://host:6379/0. {environment.ESCAPING}"
)
if REDIS_URL:
    # Nothing in Redis is worth making a player wait for.
    _timeouts = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}
    _cache = {
        "BACKEND": "trashed_site.cache.RedisCacheWithFallback",
        "LOCATION": REDIS_URL,
        "OPTIONS": _timeouts,
    }
    CELERY_BROKER_TRANSPORT_OPTIONS = {**_timeouts, "max_retries": 0}
else:
    _cache = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 20_000}}
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.25}
CACHES = {"default": _cache}

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
# Without this Celery would accept any certificate. The other clients of Redis check it by default.
CELERY_BROKER_USE_SSL = (
    {"ssl_cert_reqs": ssl.CERT_REQUIRED} if CELERY_BROKER_URL.startswith("rediss:") else None
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_DEFAULT_QUEUE = "chores"
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_IMPORTS = [
    "games.tasks",
    "games.circles.tasks",
    "games.clubs.tasks",
    "trashed_site.backup.tasks",
    "trashed_site.database.tasks",
]
CELERY_TASK_QUEUES = {
    queue: {"exchange": queue, "routing_key": queue} for queue in ("clocks", "mail", "push", "chat", "chores")
}
CELERY_TASK_ROUTES = {
    "games.tasks.sweep": {"queue": "clocks"},
    "games.tasks.sweep_notices": {"queue": "mail"},
    "games.tasks.sweep_pushes": {"queue": "push"},
    "games.tasks.sweep_chats": {"queue": "chat"},
}


def _every(seconds: int, task: str) -> dict[str, object]:
    return {
        "task": task,
        "schedule": seconds,
        # Due at every start, or a machine that is off at night would never see a day go by.
        "last_run_at": datetime.fromtimestamp(0, UTC),
        # While no worker runs, sweeps would pile up; one does the work of all.
        "options": {"expires": max(seconds, 10)},
    }


CELERY_BEAT_SCHEDULER = "trashed_site.celery:Scheduler"
CELERY_BEAT_SCHEDULE = {
    "deadlines": _every(1, "games.tasks.sweep"),
    "mail": _every(2, "games.tasks.sweep_notices"),
    "push": _every(2, "games.tasks.sweep_pushes"),
    "chat": _every(2, "games.tasks.sweep_chats"),
    "circles": _every(10, "games.circles.tasks.sweep_circles"),
    "clubs": _every(10, "games.clubs.tasks.erase_closed_clubs"),
    "scrub": _every(60, "trashed_site.database.tasks.scrub"),
    "tidy": _every(24 * 3600, "games.tasks.tidy"),
}
# Only `serve` adds this: on many machines, nobody knows which worker's disk would get the backup.
BACKUP_SCHEDULE = {"backup": _every(3600, "trashed_site.backup.tasks.daily_backup")}


# Mail

_smtp = environment.read(
    "EMAIL_URL",
    parse_email_url,
    f"like smtp://host:25, smtp+tls://user:password@host:587 or smtp+ssl://host. {environment.ESCAPING}",
)
MAIL_IS_PRINTED = _smtp is None
EMAIL_BACKEND = (
    "trashed_site.printed_mail.PrintedMail"
    if MAIL_IS_PRINTED
    else "django.core.mail.backends.smtp.EmailBackend"
)
_server = _smtp or urlsplit("smtp://localhost")
EMAIL_HOST = _server.hostname
EMAIL_PORT = _server.port or environment.SMTP_PORTS[_server.scheme]
EMAIL_HOST_USER = unquote(_server.username or "")
EMAIL_HOST_PASSWORD = unquote(_server.password or "")
EMAIL_USE_TLS = _server.scheme == "smtp+tls"
EMAIL_USE_SSL = _server.scheme == "smtp+ssl"
EMAIL_TIMEOUT = 10

DEFAULT_FROM_EMAIL = environment.read(
    "DEFAULT_FROM_EMAIL",
    parse_sender,
    "one address, like a@example.org or Cards <a@example.org>. A name with @ or a comma goes in quotes",
) or default_sender(SITE_URL)
TRASHED_MAIL_DELAY = environment.number("TRASHED_MAIL_DELAY", default=120, most=24 * 3600)


# Chat

TRASHED_TELEGRAM_TOKEN = (
    environment.read(
        "TRASHED_TELEGRAM_TOKEN", environment.parse_bot_token, "like 123456:ABC-def, from BotFather"
    )
    or ""
)
TRASHED_TELEGRAM_URL = (
    environment.read("TRASHED_TELEGRAM_URL", parse_site_url, "an address with no path, like http://host:8081")
    or "https://api.telegram.org"
)
TRASHED_CHAT_HOSTS = (
    environment.read(
        "TRASHED_CHAT_HOSTS",
        environment.parse_hosts,
        "hosts with commas between, like ntfy.example.org,192.168.1.5:8080",
    )
    or []
)


# Sessions and django-allauth.

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.backends.Backend"]
SESSION_ENGINE = "django.contrib.sessions.backends.db"
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "my_games"
# Sites on one host share cookies, whatever their ports. The key tells two Trashed sites apart.
COOKIE_PREFIX = f"trashed_{hmac.digest(SECRET_KEY.encode(), b'trashed cookies', 'sha256').hex()[:6]}_"
SESSION_COOKIE_NAME = f"{COOKIE_PREFIX}session"
CSRF_COOKIE_NAME = f"{COOKIE_PREFIX}csrf"
LANGUAGE_COOKIE_NAME = f"{COOKIE_PREFIX}language"
MESSAGE_STORAGE = "accounts.cookies.MessageStorage"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "accounts.fields.LongEnough"},
    {"NAME": "accounts.fields.NotCommon"},
]

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False  # Guests are signed in, yet need these pages.
# An address is stored only once its code has come back, so there is nothing left to verify.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_LOGIN_BY_CODE_ENABLED = True
ACCOUNT_LOGIN_BY_CODE_TIMEOUT = ACCOUNT_LOGIN_TIMEOUT = 3600
ACCOUNT_LOGIN_BY_CODE_MAX_ATTEMPTS = 5

MFA_ADAPTER = "accounts.adapter.MfaAdapter"
MFA_FORMS = {"authenticate": "accounts.forms.AppCodeForm", "activate_totp": "accounts.forms.FirstAppCodeForm"}
MFA_TOTP_ISSUER = "Trashed"
MFA_TOTP_TOLERANCE = 1

TRASHED_RATE_LIMITS = environment.switch("TRASHED_RATE_LIMITS", default=True)
# "ip" rates leave room for a classroom of 30 behind one address; "key" is one player or one mailbox.
RATES = {
    "guest": "120/h/ip",
    "table": "600/h/ip,60/h/key",
    "invitation": "300/h/ip,50/d/key",
    "seat_request": "120/h/ip,20/h/key",
    "mail_link": "120/h/ip,10/h/key",
    "chat_address": "120/h/ip,20/h/key",
    "card_code": "120/10m/ip",
    "list_preview": "600/10m/ip,120/10m/key",
    "list_file": "120/10m/ip,30/10m/key",
    "login": "120/m/ip",
    "request_login_code": "120/h/ip",  # Not by mailbox, or a stranger could shut its owner out.
    "login_failed": "120/10m/ip,5/5m/key",
}
ACCOUNT_RATE_LIMITS = RATES if TRASHED_RATE_LIMITS else False


# Logs

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacting": {"class": "trashed_site.logs.RedactingFormatter"}},
    "filters": {"outages": {"()": "trashed_site.logs.OutageSummaryFilter"}},
    "handlers": {
        "terminal": {"class": "logging.StreamHandler", "formatter": "redacting", "filters": ["outages"]}
    },
    "root": {"handlers": ["terminal"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        # Addresses hold secrets. This takes away the handlers that the stock uvicorn command gives itself.
        "uvicorn": {"handlers": [], "propagate": True},
        "uvicorn.access": {"handlers": [], "level": "WARNING"},
        "trashed_site": {"level": "INFO"},
    },
}

# Last, when every variable has been read.
environment.refuse_unread_names()
