from .automatic import copy_before_migrating
from .format import BackupError

__all__ = ["BackupError", "copy_before_migrating"]
