"""Django's settings. docs/settings.md lists what the environment can change."""

from .address import *  # noqa: F403
from .core import *  # noqa: F403
from .mail import *  # noqa: F403
from .services import *  # noqa: F403
from .signin import *  # noqa: F403
