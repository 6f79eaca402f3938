"""Makes .venv hold the locked dependencies and this checkout. Needs only the standard library."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN / "python")


def prepare(lock_name):
    """Install what `lock_name` lists, unless that is already done."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Trashed needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    lock, stamp = ROOT / lock_name, VENV / f"{lock_name}.installed"
    # The path is part of it, because a virtual environment cannot be moved.
    wanted = hashlib.sha256(
        lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    ).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted and works():
        return
    print("Installing what Trashed needs into .venv. This takes a minute, once.", file=sys.stderr, flush=True)
    if not works():
        try:
            venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError, SystemExit) as error:
            sys.exit(f"Could not make {VENV} ({error}). On Debian or Ubuntu, install python3-venv.")
    pip = [
        PYTHON,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "--no-deps",
        "--no-compile",
    ]
    if subprocess.call([*pip, "--requirement", lock, "--editable", ROOT], stdout=sys.stderr) != 0:
        sys.exit("The dependencies could not be installed; pip gives the cause above.")
    stamp.write_text(wanted)


def works():
    """False too after the system's Python was upgraded from under it."""
    try:
        return subprocess.call([PYTHON, "-c", "import pip"], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def become(*command):
    """Replace this process, so that signals reach the command. Windows can only wait for it."""
    if os.name != "nt":
        os.execv(command[0], command)
    try:
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(0)
