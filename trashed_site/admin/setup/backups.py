import os
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django import forms
from django.conf import settings
from django.utils import timezone
from django.utils.timesince import timesince

from accounts.models import Service
from trashed_site.admin.health import BACKUP_IS_OLD_AFTER, last_backup
from trashed_site.backup import places
from trashed_site.backup.automatic import add_backup
from trashed_site.backup.format import BackupError
from trashed_site.backup.outcome import noting_outcome

from .step import State, Step


class BackupStep(Step):
    key = "backups"
    title = "Backups"
    invitation = "Choose a folder"
    variables = {"TRASHED_BACKUP_DIR": ["folder"]}

    folder = forms.CharField(
        label="Folder for backups",
        max_length=1000,
        widget=forms.TextInput({"autocapitalize": "none", "spellcheck": "false"}),
    )

    def in_force(self) -> dict[str, Any]:
        return {"folder": str(settings.TRASHED_BACKUP_DIR)}

    def state(self) -> State:
        if fault := Service.BACKUP.fault():
            return State(False, f"Backups are failing: {fault.cause}")
        if places.is_away(folder := Path(settings.TRASHED_BACKUP_DIR)):
            return State(False, places.about_absence(folder))
        if not (made_at := last_backup(folder)):
            return State(False, "The folder has no backup yet.")
        return State(
            timezone.now() - made_at < BACKUP_IS_OLD_AFTER, f"The last was made {timesince(made_at)} ago."
        )

    def clean_folder(self) -> str:
        typed: str = self.cleaned_data["folder"].strip('"')  # Windows' "Copy as path" adds quotes.
        try:
            folder = Path(typed).expanduser()
        except RuntimeError:
            folder = Path(typed)
        if not folder.is_absolute():
            raise forms.ValidationError(
                f"Give the folder’s whole path, like {Path.home() / 'Trashed backups'}."
            )
        served = [settings.STATIC_ROOT, *settings.STATICFILES_DIRS]
        if any(folder.resolve().is_relative_to(Path(root).resolve()) for root in served):
            raise forms.ValidationError("Anyone can download the files in that folder. Choose another.")
        return str(folder)

    def values(self) -> dict[str, str]:
        folder = self.cleaned_data["folder"]
        # Left unset, the usual folder moves along with the data folder.
        return {"TRASHED_BACKUP_DIR": "" if Path(folder) == settings.DATA_DIR / "backups" else folder}

    def test(self) -> str:
        folder = Path(self.cleaned_data["folder"])
        if places.is_away(folder) and not os.path.isdir(folder):  # noqa: PTH112
            raise forms.ValidationError(
                f"{places.about_absence(folder)} Plug it in. To begin anew there, make the folder yourself."
            )
        # Only a test of the folder in force tells the front page how backups are doing.
        is_in_force = folder == Path(settings.TRASHED_BACKUP_DIR)
        try:
            with noting_outcome(Service.BACKUP) if is_in_force else nullcontext():
                add_backup(folder, "daily")
        except BackupError as error:
            raise forms.ValidationError(str(error)) from None
        return f"A backup was made in {folder}."

    def after_saving(self) -> None:
        places.note_as_used(Path(self.cleaned_data["folder"]))
        Service.BACKUP.note_success()
