from typing import Self

from django.conf import settings
from django.db import models


class SiteSettings(models.Model):
    """What the operator chooses in the admin. There is at most one row."""

    name = models.CharField(max_length=40, default="Trashed")
    banner = models.CharField(max_length=300, blank=True, help_text="Shown at the top of every page.")
    # None until the operator chooses: see `is_open`.
    open_signup = models.BooleanField("open sign-up", null=True, blank=True)
    guests = models.BooleanField(default=True, help_text="People can play with just a name.")
    open_tables = models.BooleanField(default=False, help_text="A host can list a table for any member.")
    new_address_mails = models.PositiveIntegerField(
        "mails a day to new addresses",
        default=50,
        help_text="Sign-up codes, invitations and confirmations, for the whole site. Keep it well below what "
        "your mail provider allows, so that turn mail always has room.",
    )

    class Meta:
        verbose_name = verbose_name_plural = "site settings"
        constraints = [models.CheckConstraint(condition=models.Q(pk=1), name="one_site")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_open(self) -> bool:
        """Whether anybody may join. Anybody can find a site with an https address, so that starts closed."""
        return not settings.BEHIND_HTTPS if self.open_signup is None else self.open_signup

    @classmethod
    def load(cls) -> Self:
        return cls.objects.filter(pk=1).first() or cls(pk=1)


class KeptSetting(models.Model):
    """A variable that the site last started with, less its password or token.

    So a backup holds it, and the site knows what it lacks after a restore or the loss of settings.env.
    """

    class Source(models.TextChoices):
        FILE = "file"
        ENVIRONMENT = "environment"
        LOST = "lost"
        SITE = "site"  # No variable, but a note of the site's own: see trashed_site/changelog.py.

    name = models.CharField(max_length=60, primary_key=True)
    value = models.TextField(blank=True)
    source = models.CharField(max_length=20)
    # See games/actions/waiting.py. A pause that the operator had made is not the wait's to end.
    is_awaited = models.BooleanField(default=False)
    paused_the_clocks = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def lost(cls) -> dict[str, str]:
        """What is known of each setting that the operator has to give again."""
        return dict(cls.objects.filter(source=cls.Source.LOST).values_list("name", "value"))
