"""Keeping the site's settings in its database, and what follows when it starts without them."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.db import transaction

from accounts.models.site_settings import KeptSetting
from games.actions import waiting
from games.models import Notice, Pulse
from games.models.notice import Channel, NoticeState
from games.queries.paused import awaited_settings
from trashed_site import data_folder, environment, losses
from trashed_site.data_folder import SETTINGS_WERE_LOST
from trashed_site.environment import CannotStart

from . import plain_settings
from .format import Header

Source = KeptSetting.Source
WAITING = "Clocks and notices wait until players can get in and be told. Nobody loses time."


class Need(NamedTuple):
    name: str
    what: str
    cure: str


def check_at_start() -> None:
    """Keep the settings of this start, wait for any that have gone, and say what the site needs."""
    from_file = KeptSetting.objects.filter(source=Source.FILE).values_list("name", "value")
    # On SQLite this was done before the settings were read.
    if settings.IS_ONE_PROCESS and losses.bring_back_settings(dict(from_file)):
        raise CannotStart("Start the site again, so that it uses them.")
    _keep(file_was_lost=bool(data_folder.read(SETTINGS_WERE_LOST)))
    data_folder.remove(SETTINGS_WERE_LOST)
    data_folder.note_where_the_database_is()
    lines = [f"{need.what} {need.cure}" for need in needs()]
    if awaited_settings():
        lines = [
            WAITING,
            *lines,
            "To go on regardless, choose “Resume all clocks” on the admin’s front page.",
        ]
    if lines:
        lines.append("On this computer, the admin is at /admin/ of the address that the site listens on.")
        print("\n".join(lines), end="\n\n", flush=True)


@transaction.atomic
def _keep(*, file_was_lost: bool) -> None:
    Pulse.locked()  # Several web processes may start at once.
    values = plain_settings.in_force()
    for name, value in values.items():
        fields = {"value": value, "source": Source.ENVIRONMENT if environment.is_fixed(name) else Source.FILE}
        if not KeptSetting.objects.filter(name=name, **fields).exists():  # A full disk stops no start.
            KeptSetting.objects.update_or_create(name=name, defaults=fields)
    gone = KeptSetting.objects.exclude(name__in=values).exclude(source__in=[Source.LOST, Source.SITE])
    # A line that is gone from a file that is there was taken out on purpose. A variable is easily forgotten.
    missed = gone.filter(name__in=waiting.WORKS)
    lost = [row.name for row in missed if file_was_lost or row.source == Source.ENVIRONMENT]
    KeptSetting.objects.filter(name__in=lost).update(source=Source.LOST)
    waiting.begin([*lost, *(values if file_was_lost else [])])
    for row in gone:
        waiting.forget(row.name)


@transaction.atomic
def resume_after_restore(header: Header) -> list[str]:
    """Write the backup's settings into settings.env, and wait until they work. Returns their names."""
    if KeptSetting._meta.label_lower not in [label for label, _, _ in header.tables]:
        for name, value in _traces_of_settings().items():
            KeptSetting.objects.get_or_create(name=name, defaults={"value": value, "source": Source.LOST})
    kept = dict(KeptSetting.objects.values_list("name", "value"))
    written = plain_settings.write_back(kept)
    lacking = [name for name in waiting.WORKS if not environment.is_set(name)]
    KeptSetting.objects.filter(name__in=lacking).update(source=Source.LOST)
    fixed = [name for name in kept if environment.is_fixed(name)]
    KeptSetting.objects.filter(name__in=fixed).update(source=Source.ENVIRONMENT)
    waiting.begin(kept)
    return written


def _traces_of_settings() -> dict[str, str]:
    """Releases before 0.3.0 kept no settings, but the heartbeat and the admin's log tell of some."""
    address = Pulse.load().address
    found = {"SITE_URL": address} if address else {}
    for name in ("EMAIL_URL", "TRASHED_TELEGRAM_TOKEN"):
        if LogEntry.objects.filter(change_message__startswith=f"Changed {name}").exists():
            found[name] = ""
    # It may only have been printed, but hardly on a site with a public address.
    if address and Notice.objects.filter(channel=Channel.MAIL, state=NoticeState.SENT).exists():
        found["EMAIL_URL"] = ""
    return found


def needs() -> Iterator[Need]:
    """What the operator has to give again, or the site has yet to see working."""
    lost, awaited = KeptSetting.lost(), awaited_settings()
    if "SITE_URL" in lost and not settings.SITE_URL_IS_SET:
        what = f"The site has lost its address, {lost['SITE_URL']}."
        yield Need("SITE_URL", what, "Enter it again in Set-up, or set SITE_URL.")
    elif "SITE_URL" in awaited:
        what = f"The site has not yet reached itself at {settings.SITE_URL}."
        yield Need("SITE_URL", what, "Start the tunnel or proxy, or enter a new address in Set-up.")
    if "EMAIL_URL" in lost and settings.MAIL_IS_PRINTED:
        yield Need("EMAIL_URL", _about_mail(lost["EMAIL_URL"]), "Enter it in Set-up, or set EMAIL_URL.")
    elif "EMAIL_URL" in awaited:
        what = "The site has not yet reached its mail server."
        yield Need("EMAIL_URL", what, "It keeps trying, and the test in Set-up tries at once.")
    if "TRASHED_TELEGRAM_TOKEN" in lost and not settings.TRASHED_TELEGRAM_TOKEN:
        cure = "Paste it in Set-up, or turn Telegram off there. BotFather shows it under /mybots."
        yield Need("TRASHED_TELEGRAM_TOKEN", "The site needs its Telegram bot’s token again.", cure)


def _about_mail(kept: str) -> str:
    url = urlsplit(kept)
    if url.username is None:
        return f"The site needs its mail server again{f', which was {kept}' if kept else ''}."
    return f"The site needs the mail password again, for {unquote(url.username) or 'you'} at {url.hostname}."
