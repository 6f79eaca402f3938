from typing import Self

from django.db import models


class SiteSettings(models.Model):
    """What the operator chooses in the admin. There is at most one row."""

    name = models.CharField(max_length=40, default="Trashed")
    banner = models.CharField(max_length=300, blank=True, help_text="Shown at the top of every page.")
    open_signup = models.BooleanField(
        "open sign-up", default=True, help_text="If off, new members and new guests need an invite link."
    )
    guests = models.BooleanField(default=True, help_text="People can play with just a name.")
    open_tables = models.BooleanField(default=False, help_text="A host can list a table for any member.")

    class Meta:
        verbose_name = verbose_name_plural = "site settings"
        constraints = [models.CheckConstraint(condition=models.Q(pk=1), name="one_site")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def load(cls) -> Self:
        return cls.objects.filter(pk=1).first() or cls(pk=1)
