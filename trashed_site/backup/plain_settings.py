"""The settings that may be kept in the database, and so in backups. This works before Django starts."""

from collections.abc import Mapping
from urllib.parse import urlsplit

from trashed_site import data_folder, environment, settings_file

from . import places

KEPT = [
    "SITE_URL",
    "EMAIL_URL",
    "DEFAULT_FROM_EMAIL",
    "TRASHED_BACKUP_DIR",
    "TRASHED_CHAT_HOSTS",
    "TRASHED_MAIL_DELAY",
    "TRASHED_PROXY_COUNT",
    "TRASHED_RESOLVER",
    "TRASHED_TELEGRAM_TOKEN",
    "TRASHED_TELEGRAM_URL",
]
NEVER_KEPT = [
    *("TRASHED_DATA_DIR", "DATABASE_URL", "REDIS_URL"),  # They say where the site is restored to.
    "SECRET_KEY",  # A backup's header has it.
    *("TRASHED_ADDRESS_CHECK", "TRASHED_RATE_LIMITS"),  # A safeguard is never turned off unasked.
]


def in_force() -> dict[str, str]:
    return {name: _without_secret(name, text) for name in KEPT if (text := environment.text_of(name))}


def write_back(kept: Mapping[str, str]) -> list[str]:
    """Put into settings.env those that are unset and need no secret. Returns their names."""
    names = [name for name in KEPT if name in kept and not environment.is_set(name)]
    values = {name: kept[name] for name in names if not _needs_secret(name, kept[name])}
    if folder := values.get("TRASHED_BACKUP_DIR"):
        places.note_as_used(environment.parse_folder(folder))
    if values:
        with data_folder.writing() as home:
            data_folder.write(settings_file.NAME, settings_file.edited(home / settings_file.NAME, values))
    return list(values)


def file_is_gone() -> bool:
    """Set-up always leaves a heading in it."""
    path = data_folder.location() / settings_file.NAME
    return not path.exists() or path.stat().st_size == 0


def _without_secret(name: str, text: str) -> str:
    if name == "EMAIL_URL" and (url := urlsplit(text)).password:
        user = "" if url.username == url.password else url.username  # Some services take a token for both.
        return f"{url.scheme}://{user}@{url.netloc.rpartition('@')[2]}"
    return "" if name == "TRASHED_TELEGRAM_TOKEN" else text


def _needs_secret(name: str, value: str) -> bool:
    return not value or (name == "EMAIL_URL" and "@" in value)
