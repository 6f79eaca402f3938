"""Whether Trashed can run with this Python on this computer. Python 3.6 must be able to read this file."""

import platform
import sys

DOWNLOADS = "https://www.python.org/downloads/"


def require_support():
    """End with one line, where pip would end with a page of a compiler's errors."""
    if sys.platform == "darwin":
        release = platform.mac_ver()[0]
        # An old Python is told 10.16 by every macOS from 11 on.
        if release.startswith("10.") and not release.startswith("10.16"):
            sys.exit(f"Trashed needs macOS 11 or newer, and this Mac has {release}.")
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Trashed needs Python 3.11 or newer, and this is {sys.version.split()[0]}. See {DOWNLOADS}")
    if sys.platform == "win32" and sys.maxsize < 2**32:
        sys.exit(f"Trashed needs 64-bit Windows and 64-bit Python, and this one is 32-bit. See {DOWNLOADS}")


if __name__ == "__main__":
    require_support()
