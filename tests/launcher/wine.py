"""A Windows computer played by Wine, with conda-forge's Python for Windows and nothing else installed."""

import os
import shutil
import subprocess

from tests.launcher.steps import Window
from tests.support.environment import clean_environment, free_port
from tests.support.serve import Serve

PYTHON = os.environ.get("TEST_WINDOWS_PYTHON")
LINKER = "x86_64-w64-mingw32-ld"
HOW_TO_GET_IT = (
    "Install wine, wine64 and binutils-mingw-w64-x86-64, and set TEST_WINDOWS_PYTHON as .ci/run does."
)
# Wheels that are written in Rust need this function, which Wine 8 lacks.
MISSING_LIBRARY = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
NOTE_THE_SITES_ID = """
import os, pathlib, sys
if "--multiprocessing-fork" in sys.orig_argv:
    pathlib.Path(__file__).with_name("site.pid").write_text(str(os.getpid()))
"""


def is_installed():
    return PYTHON and shutil.which("wine") and shutil.which(LINKER)


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    def __init__(self, folder):
        self.folder = folder
        self.environment = clean_environment(
            WINEPREFIX=folder / "wine",
            WINEDEBUG="-all",
            WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=",  # Or it would offer downloads.
            WINEPATH=on_windows(PYTHON),
            LC_ALL="C.UTF-8",
            PYTHONPATH=on_windows(folder),
        )
        (folder / "sitecustomize.py").write_text(NOTE_THE_SITES_ID)
        for name in "DISPLAY", "WAYLAND_DISPLAY", "BROWSER":
            self.environment.pop(name, None)
        self.call("wine", "wineboot", "--init")
        (folder / "missing.def").write_text(MISSING_LIBRARY)
        library = folder / "wine/drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            self.call(LINKER, "--shared", "--entry=0", "-o", library, folder / "missing.def")

    def call(self, *command):
        # Wine's own services would keep a pipe open.
        nothing = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
        return subprocess.call(command, env=self.environment, timeout=300, **nothing)

    def use_browser(self, browser):
        command = f'"{on_windows(browser.program)}" "%1"'
        self.call("wine", "reg", "add", r"HKCR\http\shell\open\command", "/ve", "/d", command, "/f")
        self.call("wine", "reg", "delete", r"HKCR\http\shell\open\ddeexec", "/f")

    def double_click(self, folder, *options, **settings):
        command = ["wine", on_windows(folder / "start.cmd"), *options]
        return Window(command, cwd=self.folder, env=self.environment | settings)

    def end_task(self):
        """Kill the site's process, as Task Manager would."""
        assert self.call("wine", "taskkill", "/f", "/pid", (self.folder / "site.pid").read_text()) == 0

    def cut_the_power(self):
        """Wine's server ends every program of this computer, with no warning."""
        self.call("wineserver", "--kill")
        self.call("wineserver", "--wait")

    def throw_away(self):
        self.cut_the_power()
        shutil.rmtree(self.folder / "wine")  # It takes 700 MB.


class WindowsSite(Serve):
    """The installed site, for the helpers that run its commands."""

    def __init__(self, wine, folder, data_dir):
        self.wine, self.folder, self.data_dir, self.port = wine, folder, data_dir, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.trashed = ["wine", folder / ".venv/Scripts/trashed.exe"]
        self.environment = wine.environment
