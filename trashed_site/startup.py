"""What comes before Django, whether `trashed`, `uvicorn` or `celery` starts the process."""

import os
from pathlib import Path

import django
from django.apps import apps

from trashed_site import environment, translations

NEEDED_BY_PARTS = ["SECRET_KEY", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SITE_URL"]


def choose_settings() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trashed_site.settings")


def compile_translations() -> None:
    """Bring a checkout's translations up to date. A wheel has them compiled."""
    translations.compile_stale(Path(__file__).resolve().parents[1] / "locale")


def set_up_django() -> None:
    if not apps.ready:
        choose_settings()
        compile_translations()
        django.setup()


def require_services(command: str) -> None:
    """Raise CannotStart unless this process has the settings that join it to the site's other parts."""
    if missing := [name for name in NEEDED_BY_PARTS if not environment.is_set(name)]:
        raise environment.CannotStart(
            f"Set {', '.join(missing)} for `{command}`. On one machine, `trashed serve` needs none."
        )
