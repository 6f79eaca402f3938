"""The database, Redis, and what stands in for Redis on one machine."""

from urllib.parse import urlsplit

import environ

from trashed_site import data_folder, environment


def parse_database_url(text: str) -> dict[str, object]:
    url = urlsplit(text)
    if url.scheme not in ("postgres", "postgresql") or not url.path.strip("/") or url.port == 0:
        raise ValueError(text)
    database = environ.Env.db_url_config(text)
    options = {"connect_timeout": 2, **database.get("OPTIONS", {})}
    return {**database, "ENGINE": "trashed_site.database.postgresql", "OPTIONS": options}


def parse_redis_url(text: str) -> str:
    url = urlsplit(text)
    if url.scheme not in ("redis", "rediss") or not url.hostname or url.port == 0:
        raise ValueError(text)
    int(url.path.strip("/") or 0)
    return text


DATA_DIR = data_folder.location()
TRASHED_BACKUP_DIR = environment.folder("TRASHED_BACKUP_DIR", default=DATA_DIR / "backups")

_sqlite = {
    "ENGINE": "trashed_site.database.sqlite",
    "NAME": DATA_DIR / data_folder.DATABASE,
    "OPTIONS": {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 3,
    },
}
_postgresql = environment.read("DATABASE_URL", parse_database_url, "like postgres://user:password@host/name")
# Requests and tasks run on a fixed set of threads, and each thread keeps its connection.
DATABASES = {"default": {**(_postgresql or _sqlite), "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = environment.read("REDIS_URL", parse_redis_url, "like redis://host:6379/0")
if REDIS_URL:
    # Nothing in Redis is worth making a player wait for.
    _timeouts = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}
    _cache = {
        "BACKEND": "trashed_site.cache.ForgivingRedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": _timeouts,
    }
    CELERY_BROKER_TRANSPORT_OPTIONS = {**_timeouts, "max_retries": 0}
else:
    _cache = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 20_000}}
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.25}
CACHES = {"default": _cache}

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_DEFAULT_QUEUE = "chores"
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
