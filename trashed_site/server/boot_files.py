"""The file that has each system start the site. Writing one starts nothing now, and needs no rights."""

import os
import plistlib
import re
import shutil
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import ClassVar
from xml.sax.saxutils import escape

NOTE = "Written by the Set-up page of Trashed, which also removes it."
SECONDS_BEFORE_ANOTHER_TRY = 30  # As when the first start after an upgrade finds no network to install from.


@dataclass(frozen=True)
class BootFile:
    command: list[str]
    variables: dict[str, str]

    name: ClassVar[str]  # As in deploy/laptop, so that a copy from there is replaced and never doubled.
    output: ClassVar[str]

    def folder(self) -> Path:
        raise NotImplementedError

    def content(self) -> bytes:
        raise NotImplementedError

    def escaped(self, word: str) -> str:
        """As it stands in the file."""
        raise NotImplementedError

    def is_offered(self) -> bool:
        return True

    def is_switched_off(self) -> bool:
        """Whether the system has been told to pass the file over."""
        return False

    def obstacle(self) -> str:
        """What may keep a right file from working, with the cure."""
        return ""

    def when(self) -> str:
        return "when you sign in to this computer."

    @property
    def path(self) -> Path:
        return self.folder() / self.name

    def found(self) -> bytes | None:
        """What is there now. A file that cannot be read counts as an empty one."""
        try:
            return self.path.read_bytes()
        except OSError:
            return b"" if os.path.lexists(self.path) else None

    def install(self) -> None:
        """Raises OSError, or ValueError for a word that no such file can hold."""
        if any(re.search("[\0-\x1f\x7f\ud800-\udfff]", word) for word in self.words()):
            raise ValueError("A folder’s name or a setting holds a line break or a broken character.")
        self.folder().mkdir(parents=True, exist_ok=True)
        # Not drafted among the files that Windows would run. Only for its owner, as it may hold a password.
        draft = self.folder().with_name(f"{self.name}.draft")
        try:
            draft.touch(mode=0o600)
            draft.write_bytes(self.content())
            draft.replace(self.path)
        finally:
            draft.unlink(missing_ok=True)

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)

    def words(self) -> list[str]:
        return [*self.command, *self.variables.values()]


class SystemdUnit(BootFile):
    name = "trashed.service"
    output = "“journalctl --user -u trashed” shows what it prints."
    RUNNING, LINGERING = Path("/run/systemd/system"), Path("/var/lib/systemd/linger")
    OWN_GROUPS = Path("/proc/self/cgroup")

    def folder(self) -> Path:
        return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "systemd/user"

    def content(self) -> bytes:
        # By `env`, as systemd refuses a program whose own path has a quote.
        command = " ".join(f'"{self.escaped(word)}"' for word in self.command)
        lines = [
            f"# {NOTE}",
            "[Unit]",
            "Description=Trashed, the whole site",
            "[Service]",
            *(f'Environment="{name}={self.escaped(value)}"' for name, value in self.variables.items()),
            f"ExecStart=:/usr/bin/env {command}",  # After a colon, $ stands for itself.
            "SyslogIdentifier=trashed",
            "Restart=on-failure",
            f"RestartSec={SECONDS_BEFORE_ANOTHER_TRY}",
            "[Install]",
            "WantedBy=default.target",
        ]
        return "".join(f"{line}\n" for line in lines).encode(errors="replace")

    def escaped(self, word: str) -> str:
        return word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%")

    def is_offered(self) -> bool:
        """Not without systemd, nor if one of the system's own services has started this very site."""
        with suppress(OSError):
            if "INVOCATION_ID" in os.environ and "/system.slice/" in self.OWN_GROUPS.read_text():
                return False
        return bool(shutil.which("systemctl"))

    @property
    def link(self) -> Path:
        """What `systemctl --user enable` makes."""
        return self.folder() / "default.target.wants" / self.name

    def is_switched_off(self) -> bool:
        return not self.link.is_symlink()

    def obstacle(self) -> str:
        return "" if self.RUNNING.is_dir() else "This computer is not running systemd, which would start it."

    def when(self) -> str:
        if (self.LINGERING / os.environ.get("USER", Path.home().name)).is_file():
            return "when this computer starts."
        return f"{super().when()} To start it without that, run “loginctl enable-linger” once."

    def install(self) -> None:
        super().install()
        self.link.parent.mkdir(exist_ok=True)
        self.link.unlink(missing_ok=True)
        self.link.symlink_to(self.path)

    def remove(self) -> None:
        self.link.unlink(missing_ok=True)
        super().remove()


class LaunchAgent(BootFile):
    name = "trashed.plist"
    output = "What it prints goes to ~/Library/Logs/trashed.log."
    GUARDED = ("Desktop", "Documents", "Downloads")

    def folder(self) -> Path:
        return Path.home() / "Library/LaunchAgents"

    def content(self) -> bytes:
        log = str(Path.home() / "Library/Logs/trashed.log")
        agent = {
            "Label": "trashed",
            # A Mac that is plugged in then stays awake.
            "ProgramArguments": ["/usr/bin/caffeinate", "-s", *self.command],
            "EnvironmentVariables": self.variables,
            "RunAtLoad": True,
            "KeepAlive": {"SuccessfulExit": False},
            "ThrottleInterval": SECONDS_BEFORE_ANOTHER_TRY,
            "Umask": 0o077,
            "StandardOutPath": log,
            "StandardErrorPath": log,
        }
        return plistlib.dumps(agent)

    def escaped(self, word: str) -> str:
        return escape(word)

    def obstacle(self) -> str:
        for name in self.GUARDED:
            if any(Path(word).is_relative_to(Path.home() / name) for word in self.words()):
                return (
                    f"macOS may keep it out of your {name} folder. Stop the site, move its folder into your "
                    "home folder, start it there, and come back here."
                )
        return ""

    def when(self) -> str:
        return f"{super().when()} If macOS tells of a background item, “caffeinate”, leave that allowed."


class StartupScript(BootFile):
    name = "trashed.cmd"
    output = "It runs in a minimised window, which must stay open."
    # Task Manager's "Startup apps". The first byte of a value is odd for one that is disabled.
    APPROVALS = r"Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\StartupFolder"

    def folder(self) -> Path:
        roaming = Path(os.environ.get("APPDATA") or Path.home() / "AppData/Roaming")
        return roaming / "Microsoft/Windows/Start Menu/Programs/Startup"

    def content(self) -> bytes:
        """A batch file that hands itself to Python, as cmd would misread other alphabets and many signs."""
        python, *arguments = self.command
        program = python.replace("%", "%%")
        with suppress(ValueError):  # The user's name may be in any alphabet too.
            within = PureWindowsPath(python).relative_to(Path.home())
            program = "%USERPROFILE%\\" + str(within).replace("%", "%%")
        lines = [
            "@echo off & setlocal DisableDelayedExpansion",  # -x skips this line.
            'rem = r"""',
            "chcp 65001 >nul",
            f'start "Trashed" /min "{program}" -x "%~f0"',
            "exit /b",
            '"""',
            f"# {NOTE}",
            "import os, runpy, sys",
            f"os.environ.update({self.variables!r})",
            f"sys.argv = {arguments!r}",
            "sys.path[0] = os.path.dirname(sys.argv[0])",
            'runpy.run_path(sys.argv[0], run_name="__main__")',
        ]
        return "".join(f"{line}\r\n" for line in lines).encode(errors="replace")

    def escaped(self, word: str) -> str:
        return repr(word)

    def obstacle(self) -> str:
        if sys.platform == "win32":
            import winreg

            with suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, self.APPROVALS) as key:
                if int.from_bytes(winreg.QueryValueEx(key, self.name)[0][:1]) % 2:
                    return f"Windows has it disabled. Enable {self.name} in Task Manager’s “Startup apps”."
        return ""


FOR_SYSTEM: dict[str, type[BootFile]] = {"linux": SystemdUnit, "darwin": LaunchAgent, "win32": StartupScript}
