"""This release, the changelog, and how much of that the site's admins have read."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from django.apps import apps as all_apps
from django.apps.registry import Apps
from django.conf import settings
from django.db import transaction
from django.db.migrations import Migration

from accounts.models.site_settings import KeptSetting

READ_UP_TO = "news read up to"
LAST_MIGRATION_OF_0_2_0 = ("games", "0013_watch_the_clock_and_the_way_in")


class Release(NamedTuple):
    version: str
    notes: str  # In Markdown.


def releases_in(markdown: str) -> list[Release]:
    sections = (text.partition("\n") for text in re.split(r"^## ", markdown, flags=re.MULTILINE))
    return [Release(title, notes) for title, _, notes in sections if re.fullmatch(r"\d+(\.\d+)+", title)]


# The newest first. Read at the start, as a newer source may be put in place while this one still runs.
RELEASES = releases_in((settings.BASE_DIR / "CHANGELOG.md").read_text(encoding="utf-8"))


def version() -> str:
    return RELEASES[0].version


def unread() -> list[Release]:
    note = KeptSetting.objects.filter(name=READ_UP_TO).first()
    return [each for each in RELEASES if note and _numbers(each.version) > _numbers(note.value)]


@transaction.atomic
def mark_read(up_to: str) -> None:
    """A page from before a further upgrade names an older release, and so hides nothing that is newer."""
    note = KeptSetting.objects.select_for_update().filter(name=READ_UP_TO)
    if note.exists() and up_to in [each.version for each in unread()]:
        note.update(value=up_to)


def note_first_release(
    *, using: str, apps: Apps = all_apps, plan: Sequence[tuple[Migration, bool]] = (), **signal: object
) -> None:
    """After `migrate`, note where the news begins, once. 0.1.0 and 0.2.0 stored no version."""
    try:
        notes, users = apps.get_model("accounts.KeptSetting"), apps.get_model("accounts.User")
    except LookupError:
        return  # It was migrated only part of the way.
    if not users.objects.using(using).exists():
        last_run = version()
    elif LAST_MIGRATION_OF_0_2_0 in [(step.app_label, step.name) for step, _ in plan]:
        last_run = "0.1.0"
    else:
        last_run = "0.2.0"
    fields = {"value": last_run, "source": KeptSetting.Source.SITE}
    notes.objects.using(using).get_or_create(name=READ_UP_TO, defaults=fields)


def _numbers(version: str) -> list[int]:
    return [int(number) for number in version.split(".")]
