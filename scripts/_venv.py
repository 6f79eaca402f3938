"""Makes .venv hold the locked dependencies and this checkout.

It needs only the standard library, and Python 3.6 must be able to read it, to be told that it is too old.
"""

import hashlib
import os
import signal
import subprocess
import sys
import time
import venv
from contextlib import contextmanager
from pathlib import Path

import _computer

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN / "python")
PIP_INSTALL = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-input"]


def prepare(lock_name):
    """Install what `lock_name` lists, unless that is already done."""
    _computer.require_support()
    if os.name == "nt" and sys.stderr:
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")  # For the folder's name.
    lock, stamp = ROOT / lock_name, VENV / f"{lock_name}.installed"
    # The path is part of it, because a virtual environment cannot be moved.
    wanted = hashlib.sha256(
        lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    ).hexdigest()

    def is_done():
        return stamp.exists() and stamp.read_text() == wanted and works()

    try:
        if not is_done():
            with one_at_a_time():
                if not is_done():
                    install(lock_name)
                    stamp.write_text(wanted)
    except OSError as error:
        sys.exit(f"Cannot install into {ROOT} ({error.strerror}). It needs a folder of your own, with room.")
    except KeyboardInterrupt:
        sys.exit("Stopped. The next start finishes the installation.")


def install(lock_name):
    say("Installing what Trashed needs into .venv. This takes a few minutes and the internet, once.")
    if not works():
        try:
            venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
        except (ValueError, subprocess.CalledProcessError, SystemExit) as error:
            cure = " On Debian or Ubuntu, install python3-venv." if sys.platform == "linux" else ""
            sys.exit(f"Could not make {VENV} ({error}).{cure}")
    # By relative names, as pip would take brackets at the end of the folder's name for extras.
    pip = subprocess.run(
        [*PIP_INSTALL, "--no-deps", "--no-compile", "--requirement", lock_name, "--editable", "."],
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    if pip.returncode:
        (VENV / "pip.log").write_bytes(pip.stdout)
        sys.exit(f"{in_words(pip.stdout)} The details are in {VENV / 'pip.log'}")
    # It names this folder in UTF-8, but Python 3.11 reads it in Windows' code page, and may not even start.
    for link in VENV.glob("[Ll]ib/**/site-packages/*trashed.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent))


def in_words(pips_output):
    if b"connection broken" in pips_output or b"timed out" in pips_output:
        return "The download failed. Check that this computer is on the internet, and start Trashed again."
    last_line = pips_output.decode(errors="replace").strip().rpartition("\n")[2]
    return f"What Trashed needs could not be installed. {last_line}\nStart it again to try once more."


def works():
    """False too after the system's Python was upgraded from under it, or if an unfit one made it."""
    check = [PYTHON, "-c", "import pip, runpy, sys; runpy.run_path(sys.argv[1])['require_support']()"]
    try:
        return subprocess.call([*check, _computer.__file__], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


@contextmanager
def one_at_a_time():
    """A second double click waits for the first. The system lets go of the lock when its holder ends."""
    with (ROOT / ".venv.lock").open("w") as file:
        if not try_to_lock(file):
            say("Trashed is being installed in another window. Waiting for that.")
            while not try_to_lock(file):
                time.sleep(0.2)
        yield


def try_to_lock(file):
    try:
        if os.name == "nt":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Where a disk has no locks, go on without.
        return os.name != "nt" and not isinstance(error, BlockingIOError)
    return True


def say(line):
    print(line, file=sys.stderr, flush=True)


def become(*command):
    """Replace this process, so that signals reach the command. Windows can only wait for it."""
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *details: None)  # Ctrl-C reaches the command too, which ends tidily.
    sys.exit(subprocess.call(command))
