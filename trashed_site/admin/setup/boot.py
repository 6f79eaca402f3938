import sys
import threading
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from django import forms
from django.conf import settings

from accounts.models import SiteSettings
from games.actions.moderation.log import log
from trashed_site import data_folder, environment
from trashed_site.server import boot_files, options
from trashed_site.server.boot_files import BootFile

from .step import State, Step

_changing = threading.Lock()


def script() -> Path:
    """It installs what a newer source needs, which the command in .venv would not. A wheel has none."""
    return Path(settings.BASE_DIR) / "scripts" / "serve"


def python() -> Path:
    """The one that .venv was made from, as an upgrade may take .venv away."""
    base = Path(getattr(sys, "_base_executable", sys.executable))
    with suppress(OSError):
        if (lasting := base.with_name("python3")).samefile(base):  # python3.11 goes when the system moves on.
            return lasting
    return base


def boot_file() -> BootFile | None:
    """The file that would start this site as it runs now, if that makes sense here."""
    kind = boot_files.FOR_SYSTEM.get(sys.platform)
    if not (kind and settings.IS_ONE_PROCESS and script().is_file()) or settings.DEBUG:
        return None
    chosen = options.read("serve")
    command = [str(python()), str(script()), "--host", chosen.host, "--port", str(chosen.port)]
    if chosen.home_address:
        command += ["--home-address", chosen.home_address]
    # Without what the environment sets, it would be another site, or one with no mail.
    variables = environment.fixed() | {"TRASHED_DATA_DIR": str(settings.DATA_DIR)}
    if "TRASHED_BACKUP_DIR" in variables:
        variables["TRASHED_BACKUP_DIR"] = str(settings.TRASHED_BACKUP_DIR)  # It may have been relative.
    file = kind(command, variables)
    return file if file.is_offered() else None


class BootStep(Step):
    key = "boot"
    title = "Starting by itself"
    variables = {}

    turn = forms.ChoiceField(choices=[("on", "on"), ("off", "off")])

    @classmethod
    def is_offered(cls) -> bool:
        return boot_file() is not None

    @cached_property
    def file(self) -> BootFile:
        file = boot_file()
        assert file
        return file

    @property
    def has_file(self) -> bool:
        return self.file.found() is not None

    @property
    def is_right(self) -> bool:
        return self.has_file and self._is_for_this_run() and not self.file.is_switched_off()

    def in_force(self) -> dict[str, Any]:
        return {}

    def state(self) -> State:
        file = self.file
        if (found := file.found()) is None:
            return State(False, "After this computer restarts, nobody can play until the site is started.")
        if not self._is_for_this_run():
            return State(False, f"{self._about_another(found)} The button replaces it.")
        if file.is_switched_off():
            return State(False, "The start-up file is there, but it has been disabled.")
        if obstacle := file.obstacle():
            return State(False, f"The start-up file is in place. {obstacle}")
        return State(True, f"The site is set to start {file.when()} {file.output}")

    def _is_for_this_run(self) -> bool:
        with suppress(ValueError):  # No such file can be made.
            return self.file.found() == self.file.content()
        return False

    def _about_another(self, found: bytes) -> str:
        with suppress(OSError):
            if found.split() == (settings.BASE_DIR / "deploy/laptop" / self.file.name).read_bytes().split():
                return (
                    f"A start-up file was copied here by hand. It is for {Path.home() / 'trashed'}, "
                    "and does not install what an upgrade needs."
                )
        if self.file.escaped(str(script())).encode(errors="replace") not in found:
            return "A start-up file is there, but it was not made for this folder. Has the folder moved?"
        return "A start-up file is there, but with another address, data folder, setting or Python than now."

    def values(self) -> dict[str, str]:
        return {}

    def test(self) -> str:
        file, is_wanted = self.file, self.cleaned_data["turn"] == "on"
        try:
            with _changing:
                if self.is_right if is_wanted else not self.has_file:
                    return "Nothing needed changing."
                kept = self._keep_a_copy()
                file.install() if is_wanted else file.remove()
        except OSError as error:
            raise forms.ValidationError(f"Cannot change {file.path}: {error.strerror}.") from None
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
        deed = "Installed" if is_wanted else "Removed"
        log(self.admin, SiteSettings.load(), f"{deed} the start-up file on the Set-up page.")
        return f"{deed} {file.path}. The site goes on running as it is.{kept}"

    def _keep_a_copy(self) -> str:
        """Of a file that is not ours to lose: it may hold settings that were typed into it."""
        if not (found := self.file.found()) or self._is_for_this_run():
            return ""
        data_folder.write(name := f"{self.file.name}.previous", found.decode(errors="replace"))
        return f" The old file is kept as {settings.DATA_DIR / name}."
