"""Set-up's "Start when this computer starts". Every test has a home of its own."""

import os
import plistlib
import re
import shlex
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from tests.support.environment import ROOT, clean_environment
from tests.support.remote_admin import RemoteAdmin
from tests.support.serve import TRASHED, Serve
from tests.support.services import Process
from tests.support.staff import logged
from trashed_site.admin.setup import boot
from trashed_site.server import boot_files
from trashed_site.server.boot_files import LaunchAgent, StartupScript, SystemdUnit

PAGE = "/admin/setup/"
ODD = "Աննա's 100% %h $HOME & <co> (1)!^"
PLACES = {
    SystemdUnit: ".config/systemd/user/trashed.service",
    LaunchAgent: "Library/LaunchAgents/trashed.plist",
    StartupScript: "AppData/Microsoft/Windows/Start Menu/Programs/Startup/trashed.cmd",
}
ON, OFF = "Start when this computer starts", "Remove the start-up file"

each_system = pytest.mark.parametrize("kind", PLACES, ids=lambda kind: kind.name)


def folder_with_systemctl(parent):
    """The site only looks for it, so it can be empty."""
    (parent / "bin").mkdir()
    (parent / "bin/systemctl").touch(mode=0o700)
    return parent / "bin"


@pytest.fixture
def kind():
    return SystemdUnit


@pytest.fixture
def computer(kind, changeable_settings, settings, monkeypatch, tmp_path):
    """A computer of that kind. Gives a function that moves the site's source to a folder of its home."""
    monkeypatch.setitem(boot_files.FOR_SYSTEM, sys.platform, kind)
    monkeypatch.setenv("PATH", str(folder_with_systemctl(tmp_path)), prepend=os.pathsep)
    monkeypatch.delenv("INVOCATION_ID", raising=False)
    monkeypatch.setattr(SystemdUnit, "RUNNING", tmp_path)
    monkeypatch.setattr(SystemdUnit, "LINGERING", tmp_path)
    monkeypatch.setattr(sys, "argv", ["manage.py", "serve", "--host=0.0.0.0", "--port=0", "--port=8123"])

    def move_to(name):
        settings.BASE_DIR = Path.home() / name
        shutil.copytree(ROOT / "deploy/laptop", settings.BASE_DIR / "deploy/laptop")
        (settings.BASE_DIR / "scripts").mkdir()
        (settings.BASE_DIR / "scripts/serve").touch()

    move_to(ODD)
    return move_to


@pytest.fixture
def path(kind, computer):
    return Path.home() / PLACES[kind]


@pytest.fixture
def step(as_admin, computer):
    """`step()` gives the step's text, and `step("on")` does so after pressing that button."""
    as_admin.defaults["HTTP_HOST"] = "localhost"

    def text(turn=None):
        pressed = {"step": "boot", "boot-turn": turn}
        page = as_admin.post(PAGE, pressed, follow=True) if turn else as_admin.get(PAGE)
        section = BeautifulSoup(page.text, "html.parser").select_one("#boot")
        return section and " ".join(section.text.split())

    return text


def files_at_home():
    found = (path for path in Path.home().rglob("*") if not path.is_dir())
    return [path for path in found if ODD not in path.parts]


def read_unit(path):
    """The command and its variables."""
    lines = [line.partition("=") for line in path.read_text().splitlines()]
    words = [(key, shlex.split(value.replace("%%", "%"))) for key, _, value in lines]
    variables = dict(value[0].split("=", 1) for key, value in words if key == "Environment")
    return dict(words)["ExecStart"][1:], variables


@each_system
def test_the_file_is_installed_and_removed_once(step, path):
    assert ("To do" in step(), ON in step(), OFF in step()) == (True, True, False)
    assert f"Installed {path}." in step("on")
    assert "Nothing needed changing" in step("on")
    assert ("Done" in step(), ON in step(), OFF in step()) == (True, False, True)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert f"Removed {path}." in step("off")
    assert "To do" in step("off")
    assert files_at_home() == []
    assert [deed.split()[0] for deed in logged()] == ["Installed", "Removed"]


def test_the_unit_is_enabled_and_has_this_runs_options_and_settings(step, path, settings, monkeypatch):
    monkeypatch.setenv("DEFAULT_FROM_EMAIL", sender := '"Cards, 5% \\ co" <cards@example.org>')
    sys.argv += ["--start-afresh", "--home-address", "http://laptop:8123"]
    step("on")
    (python, script, *options), variables = read_unit(path)
    assert (Path(python).is_relative_to(ROOT / ".venv"), Path(python).is_file()) == (False, True)
    assert script == str(Path.home() / ODD / "scripts/serve")
    assert options == ["--host", "0.0.0.0", "--port", "8123", "--home-address", "http://laptop:8123"]
    assert (variables["TRASHED_DATA_DIR"], variables["DEFAULT_FROM_EMAIL"]) == (
        str(settings.DATA_DIR),
        sender,
    )
    assert (path.parent / "default.target.wants/trashed.service").resolve() == path


def test_systemd_reads_the_unit_as_it_was_meant(tmp_path):
    if not shutil.which("systemd-analyze"):
        pytest.skip("Install systemd (apt install systemd) to run this.")
    odd = f'/{ODD} "a\\b"'
    unit = tmp_path / "trashed.service"
    unit.write_bytes(SystemdUnit([f"{odd}/python3", "--port", "8123"], {"TRASHED_DATA_DIR": odd}).content())
    verify = ["systemd-analyze", "verify", "--man=no", "--generators=no", unit]
    options = {"capture_output": True, "text": True, "check": True}
    assert "trashed" not in subprocess.run(verify, **options).stderr
    understood = subprocess.run(verify, env=os.environ | {"SYSTEMD_LOG_LEVEL": "debug"}, **options).stdout
    assert f"Environment: TRASHED_DATA_DIR={odd}\n" in understood
    command = re.search("Command Line: (.*)", understood)[1].replace("\\$", "$")
    assert shlex.split(command) == ["/usr/bin/env", f"{odd}/python3", "--port", "8123"]


@pytest.mark.parametrize("kind", [LaunchAgent])
def test_the_agent_runs_at_login(step, path, settings):
    step("on")
    agent = plistlib.loads(path.read_bytes())
    script = str(Path.home() / ODD / "scripts/serve")
    assert agent["ProgramArguments"][3:] == [script, "--host", "0.0.0.0", "--port", "8123"]
    assert (agent["RunAtLoad"], agent["EnvironmentVariables"]["TRASHED_DATA_DIR"]) == (
        True,
        str(settings.DATA_DIR),
    )


@pytest.mark.parametrize("kind", [StartupScript])
def test_the_batch_file_hands_itself_to_python_which_runs_the_script(step, path, monkeypatch):
    monkeypatch.setenv("DEFAULT_FROM_EMAIL", sender := '"A & B" <a@example.org>')
    monkeypatch.setattr(boot, "python", lambda: Path.home() / "5% & co/python.exe")
    step("on")
    assert rb'start "Trashed" /min "%USERPROFILE%\5%% & co\python.exe" -x "%~f0"' in path.read_bytes()
    boot.script().write_text("import beside")
    boot.script().with_name("beside.py").write_text(
        "import os, sys; print(*sys.argv, os.environ['DEFAULT_FROM_EMAIL'])"
    )
    printed = subprocess.check_output([sys.executable, "-x", path], env={"PYTHONUTF8": "1"}).decode()
    assert printed == f"{boot.script()} --host 0.0.0.0 --port 8123 {sender}\n"


@each_system
def test_a_moved_folder_or_another_port_is_noticed_and_mended(step, computer):
    step("on")
    sys.argv += ["--port", "8124"]
    assert ("To do" in step(), "with another address" in step()) == (True, True)
    assert "Done" in step("on")
    computer("elsewhere")
    assert ("To do" in step(), "Has the folder moved?" in step()) == (True, True)
    assert "Done" in step("on")


@each_system
def test_a_file_that_was_copied_by_hand_is_named_and_replaced(step, kind, path, settings):
    old = (ROOT / "deploy/laptop" / kind.name).read_text()
    path.parent.mkdir(parents=True)
    path.write_text(old, newline="\r\n")
    assert ("copied here by hand" in step(), ON in step(), OFF in step()) == (True, True, True)
    assert "The old file is kept as" in step("on")
    assert (settings.DATA_DIR / f"{kind.name}.previous").read_text().strip() == old.strip()
    assert ("Done" in step(), [file for file in path.parent.iterdir() if file.is_file()]) == (True, [path])


def test_linux_is_told_when_it_starts_and_what_stops_it(step, path, monkeypatch, tmp_path):
    monkeypatch.setenv("USER", "olga")
    assert "start when you sign in" in step("on")
    (tmp_path / "olga").touch()
    assert "start when this computer starts." in step()
    (path.parent / "default.target.wants/trashed.service").unlink()
    assert ("To do" in step(), "disabled" in step()) == (True, True)
    assert "Done" in step("on")
    monkeypatch.setattr(SystemdUnit, "RUNNING", tmp_path / "none")
    assert ("Done" in step(), "not running systemd" in step()) == (False, True)


@pytest.mark.parametrize("kind", [LaunchAgent])
def test_a_mac_is_warned_of_its_downloads_folder(step, computer):
    computer("Downloads/trashed-main")
    assert ("Done" in step("on"), "out of your Downloads folder" in step()) == (False, True)


@each_system
def test_a_failure_is_named(step, path, computer):
    computer("two\nlines")
    assert ("line break" in step("on"), path.exists()) == (True, False)
    computer("elsewhere")
    (Path.home() / path.relative_to(Path.home()).parts[0]).touch()
    assert f"Failed That did not work, so nothing was changed. Cannot change {path}" in step("on")
    assert logged() == []


@pytest.mark.parametrize("site", ["a wheel", "many machines", "--dev", "no systemd", "a system service"])
def test_it_is_not_offered_where_it_makes_no_sense(step, site, settings, monkeypatch, tmp_path):
    assert ON in step()
    match site:
        case "a wheel":  # As in Docker.
            boot.script().unlink()
        case "many machines":
            settings.IS_ONE_PROCESS = False
        case "--dev":
            settings.DEBUG = True
        case "no systemd":
            monkeypatch.setenv("PATH", str(tmp_path))
        case "a system service":
            monkeypatch.setenv("INVOCATION_ID", "1")
            monkeypatch.setattr(SystemdUnit, "OWN_GROUPS", tmp_path / "cgroup")
            SystemdUnit.OWN_GROUPS.write_text("0::/system.slice/trashed.service\n")
    assert (step("on"), files_at_home()) == (None, [])


@pytest.mark.process
def test_the_units_command_brings_the_same_site_back(tmp_path):
    home, programs = tmp_path / "home", f"{folder_with_systemctl(tmp_path)}{os.pathsep}{os.environ['PATH']}"
    own = {"HOME": home, "XDG_CONFIG_HOME": home / ".config", "PATH": programs}
    site = Serve(tmp_path, trashed=TRASHED, TRASHED_DATA_DIR=tmp_path / ODD, **own)
    site.environment.pop("INVOCATION_ID", None)
    # Any installing is done here, as pip's settings are not in the test's home.
    subprocess.run([ROOT / "scripts/serve", "--help"], env=clean_environment(), check=True)
    try:
        admin = RemoteAdmin(site.start())
        assert "Installed" in admin.set_up("boot", turn="on")
        assert site.output.count("Trashed is running") == 1
        site.stop()
        command, variables = read_unit(home / PLACES[SystemdUnit])
        site.command = command
        site.environment.clear()
        site.environment.update(variables | {name: str(value) for name, value in own.items()})
        Process.start(site)
        page = admin.get(PAGE).text
        assert (OFF in page, ON in page) == (True, False)
    finally:
        site.stop()
        print(site.output)
