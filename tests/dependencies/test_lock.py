"""The lock files agree with pyproject.toml, and install on every kind of machine that families have."""

import re
import subprocess
import sys
import tomllib
from dataclasses import dataclass

import pytest
from packaging import tags
from packaging.markers import Marker
from packaging.requirements import Requirement
from packaging.utils import parse_wheel_filename

from tests.support.environment import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
PYTHONS = [(3, 11), (3, 12), (3, 13), (3, 14), (3, 15)]
SYSTEMS = {"linux": "Linux", "darwin": "Darwin", "win32": "Windows"}
# Published without a wheel, but needs no compiler.
PURE_PYTHON = {"http-ece"}


@dataclass
class Machine:
    system: str
    processor: str
    wheel_platforms: list
    kernel: str = "6.1.0"
    compiles: tuple = ()

    def markers(self, python):
        return {
            "os_name": "nt" if self.system == "win32" else "posix",
            "sys_platform": self.system,
            "platform_system": SYSTEMS[self.system],
            "platform_machine": self.processor,
            "platform_release": self.kernel,
            "python_version": "{}.{}".format(*python),
            "python_full_version": "{}.{}.2".format(*python),
        }

    def wheel_tags(self, python):
        abi = "cp{}{}".format(*python)
        return {
            *tags.cpython_tags(python, [abi], self.wheel_platforms),
            *tags.compatible_tags(python, abi, self.wheel_platforms),
        }


def debian_12(processor):
    return [f"manylinux2014_{processor}", *(f"manylinux_2_{glibc}_{processor}" for glibc in range(5, 37))]


# docs/operators/hosting.md says the same of what is compiled where.
MACHINES = {
    "Linux": Machine("linux", "x86_64", debian_12("x86_64")),
    "Linux on ARM": Machine("linux", "aarch64", debian_12("aarch64")),
    "64-bit Pi": Machine("linux", "aarch64", debian_12("aarch64"), "6.6.51+rpt-rpi-2712"),
    "32-bit Pi 3": Machine("linux", "armv7l", debian_12("armv7l"), "6.6.51+rpt-rpi-v7", compiles=("cffi",)),
    "32-bit Pi 4": Machine("linux", "aarch64", debian_12("armv7l"), "6.6.51+rpt-rpi-v8", compiles=("cffi",)),
    "Intel Mac": Machine("darwin", "x86_64", list(tags.mac_platforms((11, 0), "x86_64"))),
    "Apple silicon": Machine("darwin", "arm64", list(tags.mac_platforms((11, 0), "arm64"))),
    "Windows": Machine("win32", "AMD64", ["win_amd64"]),
    "Windows on ARM": Machine("win32", "ARM64", ["win_arm64"]),
}


def read_lock(name):
    return [Requirement(line) for line in (ROOT / name).read_text().splitlines()]


def versions(pins, markers=None):
    """The version of each package that a lock installs where `markers` hold, or on this machine."""
    applying = [pin for pin in pins if not pin.marker or pin.marker.evaluate(markers)]
    return {pin.name: str(pin.specifier).removeprefix("==") for pin in applying}


@pytest.fixture(scope="module")
def resolved():
    """What pyproject.toml needs on any machine, at the locked versions, with each package's files."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--format=pylock.toml"]
    command += ["--universal", "--python-version=3.11", "--constraint=requirements.txt"]
    return tomllib.loads(subprocess.check_output(command, cwd=ROOT, text=True))["packages"]


def has_wheel(package, wanted_tags):
    names = (wheel.get("name") or wheel["url"].rpartition("/")[2] for wheel in package.get("wheels", []))
    return any(parse_wheel_filename(name)[3] & wanted_tags for name in names)


@pytest.mark.slow
@pytest.mark.parametrize("machine", MACHINES.values(), ids=MACHINES)
def test_the_lock_is_complete_and_has_wheels(resolved, machine):
    for python in PYTHONS:
        markers, wanted_tags = machine.markers(python), machine.wheel_tags(python)
        needed = [
            each for each in resolved if "marker" not in each or Marker(each["marker"]).evaluate(markers)
        ]
        locked = versions(read_lock("requirements.txt"), markers)
        assert locked == {package["name"]: package["version"] for package in needed}, python

        from_source = [package for package in needed if not has_wheel(package, wanted_tags)]
        assert {package["name"] for package in from_source} == {*PURE_PYTHON, *machine.compiles}, python
        assert all("sdist" in package for package in from_source), python


def test_the_tests_run_on_the_versions_that_users_get():
    for_users, for_tests = (
        versions(read_lock("requirements.txt")),
        versions(read_lock("requirements-dev.txt")),
    )
    assert for_users.items() <= for_tests.items()
    for tool in map(Requirement, PROJECT["optional-dependencies"]["dev"]):
        assert for_tests[tool.name] in tool.specifier


def test_every_dependency_has_a_lower_bound():
    needs = list(map(Requirement, PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"]))
    assert {need.name for need in needs if ">=" in str(need.specifier)} == {need.name for need in needs}


@pytest.mark.parametrize("name", ["requirements.txt", "requirements-dev.txt"])
def test_a_lock_holds_exact_versions_and_nothing_else(name):
    assert read_lock(name)
    assert all(re.fullmatch(r"==[\w.]+", str(pin.specifier)) for pin in read_lock(name))
