"""Is all well? Each thing that is not comes with its cure."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.db.models import Min
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timesince

from accounts import mail_budget
from accounts.models import Service, ServiceFault, User
from accounts.models.chat import ChatApp
from games.models import Circle, Game, Pulse
from games.models.notice import Channel
from games.models.pulse import SHORTEST_OUTAGE
from games.queries import activity
from games.queries.outbox import OutboxCounts, outbox_counts
from games.queries.paused import awaited_settings
from trashed_site import data_folder
from trashed_site.admin.setup.saving import can_change
from trashed_site.backup import kept_settings, places
from trashed_site.backup.folder import BackupFolder
from trashed_site.environment import bracketed, host_of

BACKUP_IS_OLD_AFTER = timedelta(hours=26)
JUMP_IS_SHOWN_FOR = timedelta(days=7)
LITTLE_DISK_BYTES = 200 * 1024**2
VARIABLE_OF_STEP = {
    "address": "SITE_URL",
    "mail": "EMAIL_URL",
    "backups": "TRASHED_BACKUP_DIR",
    "telegram": "TRASHED_TELEGRAM_TOKEN",
}
STEP_OF_VARIABLE = {variable: step for step, variable in VARIABLE_OF_STEP.items()}


class Worry(NamedTuple):
    what: str
    cure: str
    url: str = ""
    urgent: bool = True
    link: str = "Show them"
    fault: ServiceFault | None = None

    @property
    def moderators_can_mend(self) -> bool:
        """They may act on what a list shows, but not on the site's settings or its computer."""
        return bool(self.url) and not self.url.startswith(reverse("admin:setup"))


def last_backup(*folders: Path) -> datetime | None:
    """A file from the future was made under a wrong clock, and must not hide that backups have stopped."""
    with suppress(OSError, ValueError):
        times = (path.stat().st_mtime for folder in folders for path in BackupFolder(folder).newest_first())
        made = (datetime.fromtimestamp(time, UTC) for time in times)
        return max(at for at in made if at < timezone.now() + timedelta(hours=1))
    return None


@dataclass(frozen=True)
class Health:
    pulse: Pulse = field(default_factory=Pulse.load)
    overdue: int = field(default_factory=lambda: Game.objects.filter(activity.overdue()).count())
    set_aside: int = field(default_factory=lambda: Game.objects.filter(activity.SET_ASIDE).count())
    circles_set_aside: int = field(default_factory=lambda: Circle.objects.exclude(set_aside_for="").count())
    mail: OutboxCounts = field(default_factory=lambda: outbox_counts(Channel.MAIL))
    push: OutboxCounts = field(default_factory=lambda: outbox_counts(Channel.PUSH))
    refused: int = field(default_factory=lambda: User.objects.exclude(mail_refused_at=None).count())
    faults: list[ServiceFault] = field(default_factory=lambda: list(ServiceFault.objects.order_by("since")))
    backup_at: datetime | None = field(
        default_factory=lambda: last_backup(Path(settings.TRASHED_BACKUP_DIR), data_folder.own_backups())
    )
    is_waiting: bool = field(default_factory=lambda: bool(awaited_settings()))

    def worries(self) -> list[Worry]:
        needs = list(kept_settings.needs())
        found = [
            *self._wait(),
            *(_cured_in_set_up(STEP_OF_VARIABLE[name], what, cure) for name, what, cure in needs),
            *(_failing(fault) for fault in self.faults if _is_in_use(fault.service)),
            *self._clock_jump(),
            *self._clocks(),
            *self._notices(),
            *self._storage(),
            *_settings(asked_for={need.name for need in needs}),
        ]
        return sorted(found, key=lambda worry: not worry.urgent)

    def _wait(self) -> Iterator[Worry]:
        if self.is_waiting:
            cure = "They go on by themselves once that works. To go on regardless, resume all clocks below."
            yield Worry(kept_settings.WAITING, cure)

    def _clock_jump(self) -> Iterator[Worry]:
        now, at, jump = timezone.now(), self.pulse.jumped_at, self.pulse.jumped_by
        if at and jump and now - at < JUMP_IS_SHOWN_FOR:
            # Rounded up a little, so that an hour less some seconds is told as an hour.
            size = timesince(now, now + abs(jump) + timedelta(seconds=45))
            how = f"back by {size}" if jump < timedelta() else f"forward by {size}"
            yield Worry(
                f"This computer’s clock jumped {how}.",
                f"Every turn, notice and vacation kept the time that it had. The clock now says "
                f"{now:%d %B %Y, %H:%M} UTC. If that is wrong, set it: nobody loses a turn by that either.",
                urgent=False,
            )

    def _clocks(self) -> Iterator[Worry]:
        games = reverse("admin:games_game_changelist")
        if self.pulse.clocks_paused and not self.is_waiting:
            yield Worry("All clocks are paused.", "Resume them below when people can play again.")
        if not self.pulse.sweep_at or abs(timezone.now() - self.pulse.sweep_at) > SHORTEST_OUTAGE:
            yield Worry(
                "The sweep is not running, so no deadline is enforced.",
                "Restart “trashed serve”, or check “trashed beat”, “trashed worker” and Redis. "
                "Every clock gets the lost time back.",
            )
        elif self.overdue and not self.pulse.way_in_is_down(timezone.now()):
            yield Worry(
                f"Deadlines that are overdue: {self.overdue}.",
                "The sweep is working through them. If the number does not fall, restart the site.",
                f"{games}?condition=overdue",
            )
        if self.set_aside:
            yield Worry(
                f"Games set aside after an error: {self.set_aside}.",
                "Open each one and choose Repair. If it is set aside again, end it.",
                f"{games}?condition=set-aside",
            )
        if self.circles_set_aside:
            yield Worry(
                f"Circles that cannot deal, after an error: {self.circles_set_aside}.",
                "Each is tried again every hour. If one stays here, report its error, or delete it.",
                f"{reverse('admin:games_circle_changelist')}?condition=set-aside",
            )

    def _notices(self) -> Iterator[Worry]:
        notices = reverse("admin:games_notice_changelist")
        if failed := self.mail.failed + self.push.failed:
            yield Worry(
                f"Notices that could not be sent: {failed}.",
                "Each one shows why. Mend the cause, then try it again.",
                f"{notices}?state__exact=failed",
            )
        if mail_budget.is_spent():
            yield Worry(
                "Today’s mails to new addresses are used up, so newcomers’ codes and invitations wait.",
                "If you expect that many, raise “Mails a day to new addresses” in Site settings.",
                urgent=False,
            )
        if self.mail.retrying:
            yield Worry(
                f"Mails that the server has not taken yet: {self.mail.retrying}.",
                "They are tried again by themselves.",
                f"{notices}?condition=being-retried",
                urgent=False,  # If the fault is the site's, mail is failing too.
            )
        if self.refused:
            yield Worry(
                f"Players whose address was refused: {self.refused}.",
                "The mail server said that the address does not exist, so they get no mail. They are told on "
                "the site. You can try one address again on its player’s page, or all of them below.",
                f"{reverse('admin:accounts_user_changelist')}?condition=address-refused",
                urgent=False,
            )
        if (late := self.mail.late + self.push.late) and not self.is_waiting:
            yield Worry(
                f"Notices that are late: {late}.",
                "Restart “trashed serve”, or check that “trashed worker” is running.",
                f"{notices}?state__exact=waiting",
            )

    def _storage(self) -> Iterator[Worry]:
        is_noted = any(fault.service == Service.BACKUP for fault in self.faults)
        if places.is_away(folder := Path(settings.TRASHED_BACKUP_DIR)) and not is_noted:
            yield _about_backups(places.about_absence(folder))
        is_sqlite = connection.vendor == "sqlite"
        if settings.REDIS_URL and not is_sqlite:
            return  # A site in several parts is backed up by its operator, wherever they choose.
        if is_sqlite and shutil.disk_usage(settings.DATA_DIR).free < LITTLE_DISK_BYTES:
            yield Worry("The disk is nearly full.", f"Free some space on the disk of {settings.DATA_DIR}.")
        safe_at = self.backup_at or User.objects.aggregate(first=Min("date_joined"))["first"]
        if timezone.now() - safe_at > BACKUP_IS_OLD_AFTER:
            yield _about_backups("No backup was made in the last day.")


def _cured_in_set_up(step: str, what: str, cure: str, *, urgent: bool = True) -> Worry:
    if not can_change(variable := VARIABLE_OF_STEP[step]):
        cure += f" On this site Set-up only tests that setting: to change it, set {variable} and restart."
    return Worry(what, cure, f"{reverse('admin:setup')}#{step}", urgent, link="Open Set-up")


def _about_backups(what: str) -> Worry:
    folder, refuge = Path(settings.TRASHED_BACKUP_DIR), data_folder.own_backups()
    if places.is_away(folder):
        cure = "Plug it in and press “Make a backup” below. Or choose a folder in Set-up, and test it."
    else:
        cure = (
            f"Make sure that the site can write to {folder} and that its disk has room, "
            "and press “Make a backup” below. Or choose another folder in Set-up."
        )
    meanwhile = "" if folder == refuge else f" While that folder fails, backups go to {refuge}."
    return _cured_in_set_up("backups", what, cure + meanwhile)


def _is_in_use(service: str) -> bool:
    """Once its last player has left a failing service, no success could ever end the warning."""
    match service:
        case Service.PUSH:
            return User.objects.filter(has_push=True).exists()
        case Service.CHAT:
            return User.objects.exclude(chat_address="").exclude(chat_app=ChatApp.TELEGRAM).exists()
    return True


def _failing(fault: ServiceFault) -> Worry:
    match fault.service:
        case Service.MAIL:
            worry = _cured_in_set_up(
                "mail",
                "Mail is failing, so sign-in codes and turn mails are not sent.",
                "Mend the mail settings in Set-up and test them, or wait if the server says so. "
                "This warning ends when a mail is sent.",
            )
        case Service.TELEGRAM:
            worry = _cured_in_set_up(
                "telegram",
                "Telegram is failing.",
                "“Unauthorized” means that the token was revoked: get a new one from BotFather, and paste it "
                "in Set-up. “Conflict” means that another program uses the bot: stop that, or make this site "
                "a bot of its own. Otherwise check this computer’s connection, or wait for Telegram.",
            )
        case Service.ADDRESS:
            worry = _cured_in_set_up(
                "address",
                f"The site cannot reach itself at {settings.SITE_URL}, "
                "so clocks run only while players arrive that way.",
                "Check the tunnel or proxy, and this computer’s connection. Every clock gets the lost time "
                "back. If players do get in, set TRASHED_ADDRESS_CHECK=off and restart.",
            )
        case Service.BACKUP_COMMAND:
            worry = Worry(
                "The command “trashed backup” failed.",
                "Run it again, with a file that it can write. This warning ends when it works.",
            )
        case Service.BACKUP:
            worry = _about_backups("Backups are failing.")
        case _:
            worry = Worry(
                f"{fault.service.capitalize()} is failing.",
                "Check that this computer can reach the internet, and that its date and time are right. "
                "This warning ends when a message gets through.",
            )
    return worry._replace(fault=fault)


def _settings(*, asked_for: set[str]) -> Iterator[Worry]:
    if settings.MAIL_IS_PRINTED and "EMAIL_URL" not in asked_for:
        yield _cured_in_set_up(
            "mail",
            "No mail server is set, so nobody is mailed about their turn.",
            "Choose one in Set-up. Until then mail, with its sign-in codes, is printed to the terminal.",
        )
    elif settings.EMAIL_HOST_PASSWORD and not _mail_is_private():
        yield _cured_in_set_up(
            "mail",
            "The mail password crosses the network unencrypted.",
            "Choose encryption, if the server has it.",
            urgent=False,
        )
    if host_of(settings.SITE_URL) in settings.LOOPBACK:
        at_home = ", or start with “--host 0.0.0.0” for your home network" if settings.IS_ONE_PROCESS else ""
        yield _cured_in_set_up(
            "address",
            "Links work only on this computer.",
            f"Give the site a public address{at_home}.",
            urgent=False,
        )
    elif settings.SITE_URL.startswith("http://"):
        yield _cured_in_set_up(
            "address",
            "The site does not use https, so others on the network could read along, and push is off.",
            "That can do at home. For family abroad, Set-up shows how to get an https address.",
            urgent=False,
        )
    if not settings.TRASHED_RATE_LIMITS:
        yield Worry("Rate limits are off.", "Unset TRASHED_RATE_LIMITS and restart. It is for load tests.")


def _mail_is_private() -> bool:
    is_local = bracketed(settings.EMAIL_HOST or "") in settings.LOOPBACK
    return settings.EMAIL_USE_TLS or settings.EMAIL_USE_SSL or is_local
