"""Django's settings. docs/settings.md lists what the environment can change."""

from .core import *  # noqa: F403
from .signin import *  # noqa: F403
