"""What a parent reads when the site cannot even be installed."""

import ast
import os
import runpy
import subprocess
import sys
from zipfile import ZipFile

import pytest

from tests.launcher.steps import AWKWARD_NAME, link_programs, script, unpack
from tests.support.environment import ROOT, clean_environment, free_port

DOWNLOADS = "https://www.python.org/downloads/"


def refusal(folder, *path, **settings):
    """What start.command says before it waits for Enter."""
    tools = link_programs(folder.parent / "tools", "dirname", "uname")
    environment = clean_environment(PATH=os.pathsep.join(map(str, [*path, tools])), **settings)
    done = subprocess.run(
        [folder / "start.command"], env=environment, input="\n", capture_output=True, text=True
    )
    said, waits, _ = done.stderr.partition("Press Enter to close.")
    assert (done.returncode, bool(waits)) == (1, True), done.stderr
    return said.strip()


def python(folder, pretence=""):
    script(folder / "python3", f'PYTHONPATH="{folder}" exec "{sys.executable}" "$@"')
    (folder / "sitecustomize.py").write_text(f"import sys\n{pretence}")
    return folder


@pytest.fixture
def folder(download, tmp_path):
    names = ["start.command", "pyproject.toml", "requirements.txt"]
    scripts = ["scripts/serve", "scripts/_venv.py", "scripts/_computer.py"]
    return unpack(download, tmp_path / AWKWARD_NAME, *names, *scripts)


def test_the_zip_has_each_systems_line_ends_and_the_right_to_run(download):
    with ZipFile(download) as archive:
        batch = archive.read("start.cmd")
        assert batch.isascii()
        assert batch.count(b"\r\n") == batch.count(b"\n")
        assert b"\r" not in archive.read("start.command")
        assert archive.getinfo("start.command").external_attr >> 16 & 0o111 == 0o111


def test_alone_it_asks_for_the_whole_download(download, tmp_path):
    assert refusal(unpack(download, tmp_path / "alone", "start.command")).startswith("Unpack the whole")


def test_without_python_it_says_where_to_get_it(folder):
    assert refusal(folder) == f"Trashed needs Python. Install it from {DOWNLOADS} and start Trashed again."


def test_apples_stub_is_not_run(folder, tmp_path):
    mac = script(tmp_path / "mac/uname", "echo Darwin").parent
    assert refusal(folder, mac, "/usr/bin").startswith("Trashed needs Python. ")


def test_an_old_python_gets_one_line_unless_there_is_a_newer_one(folder, tmp_path):
    old = python(tmp_path / "old", "sys.version_info, sys.version = (3, 9, 6), '3.9.6 (default)'")
    assert refusal(folder, old) == f"Trashed needs Python 3.11 or newer, and this is 3.9.6. See {DOWNLOADS}"
    (folder / "scripts/serve").write_text("import sys; sys.exit(sys.version)")
    assert refusal(folder, old, python(tmp_path / "new"), old) == sys.version


@pytest.mark.parametrize("name", ["serve", "_venv.py", "_computer.py"])
def test_an_old_python_can_read_as_far_as_that_line(name):
    assert ast.parse((ROOT / "scripts" / name).read_text(), feature_version=(3, 6)).body


@pytest.mark.parametrize(
    ("system", "bits", "release", "line"),
    [
        ("win32", 32, "", "needs 64-bit Windows and 64-bit Python"),
        ("darwin", 64, "10.15.7", "needs macOS 11 or newer, and this Mac has 10.15.7."),
        ("darwin", 64, "10.16", None),
        ("darwin", 64, "11.0", None),
        ("win32", 64, "", None),
        ("linux", 32, "", None),
    ],
)
def test_which_computers_are_refused(monkeypatch, system, bits, release, line):
    require_support = runpy.run_path(ROOT / "scripts/_computer.py")["require_support"]
    with monkeypatch.context() as pretend:
        pretend.setattr("platform.mac_ver", lambda: (release, (), ""))
        pretend.setattr(sys, "maxsize", 2 ** (bits - 1) - 1)
        pretend.setattr(sys, "platform", system)
        if line:
            with pytest.raises(SystemExit, match=line):
                require_support()
        else:
            assert require_support() is None


@pytest.mark.slow
def test_without_the_internet_it_says_so(folder, tmp_path):
    nowhere = {"PIP_INDEX_URL": f"http://127.0.0.1:{free_port()}/", "PIP_RETRIES": 1}
    alone = {"PIP_CONFIG_FILE": os.devnull, "PIP_EXTRA_INDEX_URL": "", "PIP_FIND_LINKS": ""}
    _installing, line = refusal(folder, python(tmp_path / "bin"), **nowhere, **alone).splitlines()
    assert line.startswith("The download failed. Check that this computer is on the internet")
    assert not list(folder.glob(".venv/*.installed"))
