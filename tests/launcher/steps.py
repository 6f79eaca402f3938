"""The download as a parent has it, and the window that a double click opens."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from threading import Thread
from zipfile import ZipFile

import httpx

from tests.support.environment import ROOT, wait_until
from tests.support.services import Process

# Windows' western code page has no character for the second byte of "Տ" and "ց".
AWKWARD_NAME = "Տան խաղ ցանց & co (1) [2]"
RUNS = "Keep this window open"
RUNS_ELSEWHERE = "You can close this window"
GIVES_UP = "Press any key|Press Enter to close"


def make_zip(folder):
    """As a forge makes it, from the files as they are now, committed or not."""
    git = ["git", f"--git-dir={folder / 'git'}", f"--work-tree={ROOT}"]
    subprocess.run([*git, "init", "-q"], check=True)
    subprocess.run([*git, "add", "--", ".", ":!tests", ":!docs"], check=True, cwd=ROOT)
    tree = subprocess.check_output([*git, "write-tree"], text=True).strip()
    subprocess.run([*git, "archive", "-0", "-o", folder / "trashed.zip", tree], check=True)
    return folder / "trashed.zip"


def unpack(download, folder, *names):
    with ZipFile(download) as archive:
        for member in map(archive.getinfo, names or archive.namelist()):
            os.chmod(archive.extract(member, folder), member.external_attr >> 16 & 0o777 or 0o644)  # noqa: PTH101
    return folder


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


class Browser:
    """Stands in for the computer's own, and notes what it is asked to open."""

    def __init__(self, folder):
        self.list, self.seen = folder / "opened", 0
        self.list.touch()
        self.program = script(folder / "browser", f'echo "$1" >> "{self.list}"')
        self.http = httpx.Client(trust_env=False, timeout=60)

    def next_page(self):
        opened = wait_until(lambda: self.list.read_text().split()[self.seen :], "the browser to open", 120)
        self.seen += 1
        return opened[0]


class Window(Process):
    def __init__(self, command, **options):
        super().__init__(command, Path("the window"))
        # A pipe, as Python under Wine cannot start with a file for its output.
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.popen, self.shown = subprocess.Popen(command, bufsize=0, **pipes | options), b""
        Thread(target=self.watch, daemon=True).start()

    def watch(self):
        with self.popen.stdout as screen:
            while more := screen.read(4096):
                self.shown += more

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()
        if self.popen.stdin:
            self.popen.stdin.close()
        print(self.output)

    @property
    def output(self):
        return self.shown.decode(errors="replace")

    def wait_for(self, text, times=1):
        def is_shown():
            has_ended = self.popen.poll() is not None or re.search(GIVES_UP, self.output)
            is_there = self.output.count(text) >= times
            assert is_there or not has_ended, f"The window ended before {text!r}."
            return is_there

        wait_until(is_shown, repr(text), 600)

    def type(self, line=""):
        self.popen.stdin.write(f"{line}\n".encode())


def link_programs(folder, *names):
    """A folder for the PATH, with no Python in it."""
    if not folder.exists():
        folder.mkdir()
        for name in names:
            (folder / name).symlink_to(shutil.which(name))
    return folder
