"""Trashed as users get it: the built wheel, in an environment with its runtime dependencies alone.

The environment is kept between runs. A new lock makes it again, and new source only the wheel.
"""

import hashlib
import shutil
import subprocess
import sys
from functools import cache

from filelock import FileLock

from tests.support.environment import ROOT, clean_environment

FOLDER = ROOT / ".installed_cache"
DEPENDENCIES = ["pyproject.toml", "requirements.txt"]
SOURCE = [
    "accounts",
    "games",
    "trashed_site",
    "templates",
    "static",
    "locale",
    "hatch_build.py",
    "CHANGELOG.md",
]
FIRST_START = """
from trashed_site.database import schema
from trashed_site.server import web
schema.migrate()
web.prepare()
"""


def installed(program, *arguments):
    """The command line for a program of that environment: `trashed`, `uvicorn`, `celery` or `python`."""
    built_wheel()
    return [str(FOLDER / "venv/bin" / program), *arguments]


@cache
def built_wheel():
    """Build and install the wheel, unless this or another process of the tests has done so."""
    FOLDER.mkdir(exist_ok=True)
    with FileLock(FOLDER / "lock"):
        dependencies, source = FOLDER / fingerprint(DEPENDENCIES), FOLDER / fingerprint(DEPENDENCIES + SOURCE)
        if not source.exists():
            is_reusable = dependencies.exists()
            for stamp in FOLDER.glob("*.stamp"):
                stamp.unlink()
            if not is_reusable:
                uv("venv", "--clear", "--python", sys.executable, "venv", cwd=FOLDER)
            shutil.rmtree(FOLDER / "dist", ignore_errors=True)
            uv("build", "--wheel", "--python", sys.executable, "--out-dir", "dist", ROOT, cwd=FOLDER)
            install(*FOLDER.glob("dist/*.whl"), FOLDER)
            shutil.rmtree(FOLDER / "data", ignore_errors=True)
            dependencies.touch()
            source.touch()
        return next(FOLDER.glob("dist/*.whl"))


def copy_first_start(folder, *, database):
    """Put into a data folder the static files, and perhaps the empty database, that a first start makes."""
    made, trashed = FOLDER / "data", installed("trashed")
    with FileLock(FOLDER / "lock"):
        if not (made / "static.stamp").exists():
            environment = clean_environment(TRASHED_DATA_DIR=made)
            subprocess.run([*trashed, "shell", "-v0", "-c", FIRST_START], check=True, env=environment)
    shutil.copytree(made / "static", folder / "static")
    shutil.copy(made / "static.stamp", folder)
    if database:
        shutil.copy(made / "trashed.sqlite3", folder)


def install(source, folder):
    """Install into the environment `venv` of `folder`, at the locked versions, as the manual says."""
    options = [
        "--python",
        "venv",
        "--reinstall-package",
        "trashed",
        "--constraint",
        ROOT / "requirements.txt",
    ]
    uv("pip", "install", *options, source, cwd=folder)


def uv(*arguments, cwd):
    command = [sys.executable, "-m", "uv", "--quiet", *arguments]
    subprocess.run(command, check=True, cwd=cwd, env=clean_environment())


def fingerprint(names):
    """The name of a stamp, which changes with these files and folders, with Python, and with our place."""
    digest = hashlib.sha256(sys.version.encode())
    for name in names:
        for path in [ROOT / name, *sorted((ROOT / name).rglob("*"))]:
            if path.is_file() and path.suffix not in (".pyc", ".mo"):
                digest.update(bytes(path) + path.read_bytes())
    return f"{digest.hexdigest()}.stamp"
