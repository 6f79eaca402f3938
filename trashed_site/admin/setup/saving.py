"""Saving settings. Only `serve`, which is the whole site, can restart to put them in force."""

import threading
from collections.abc import Mapping
from importlib.util import module_from_spec
from types import ModuleType

from django.conf import settings

from trashed_site import data_folder, environment, settings_file
from trashed_site import settings as settings_module

_saving = threading.Lock()


def can_change(name: str) -> bool:
    return settings.IS_ONE_PROCESS and not environment.is_fixed(name)


def next_settings() -> ModuleType:
    """The settings that a start would work out now. Raises CannotStart if it would stop at one."""
    spec = settings_module.__spec__
    assert spec and spec.loader  # noqa: PT018
    fresh = module_from_spec(spec)
    spec.loader.exec_module(fresh)
    return fresh


def save(changes: Mapping[str, str]) -> None:
    """Write these variables to settings.env. Raises CannotStart."""
    with _saving, data_folder.writing() as folder:
        data_folder.write(settings_file.NAME, settings_file.edited(folder / settings_file.NAME, changes))


def is_in_force() -> bool:
    """Whether settings.env is as this process found it. It may have been edited by hand, too."""
    return environment.saved() == settings.SAVED_WITH_SECRETS
