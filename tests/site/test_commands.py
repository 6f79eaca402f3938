"""What an operator sees when a command cannot start."""

import socket
import sqlite3
import subprocess

import pytest

from tests.support.environment import ROOT, clean_environment, free_port
from tests.support.installed import copy_first_start, installed
from tests.support.services import Redis

pytestmark = pytest.mark.process


@pytest.fixture
def trashed(tmp_path):
    def run(*arguments, program="trashed", **settings):
        folders = {"TRASHED_DATA_DIR": tmp_path / "data", "XDG_CACHE_HOME": tmp_path / "cache"}
        environment = clean_environment(**folders | settings)
        command = installed(program, *map(str, arguments))
        return subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True)

    return run


@pytest.fixture
def services():
    """The settings that the parts need, with nobody at any of the addresses."""
    unused = f"127.0.0.1:{free_port()}"
    return {
        "SECRET_KEY": "set",
        "DATABASE_URL": f"postgres://{unused}/trashed",
        "REDIS_URL": f"redis://{unused}",
        "EMAIL_URL": f"smtp://{unused}",
        "SITE_URL": f"http://{unused}",
    }


def only_line(done):
    assert done.returncode == 1
    (line,) = (done.stdout + done.stderr).splitlines()
    return line


@pytest.mark.parametrize(
    "arguments", [["verify", ROOT / "tests/records/quick-3.json"], ["serve", "--help"], []]
)
def test_some_commands_need_no_data_folder(trashed, tmp_path, arguments):
    done = trashed(*arguments)
    assert (done.returncode, done.stderr) == (0, "")
    assert list(tmp_path.iterdir()) == []


def test_a_wrong_setting(trashed):
    assert only_line(trashed("serve", TRASHED_MAIL_DELAY="soon")).startswith("TRASHED_MAIL_DELAY must be")


def test_a_data_folder_that_is_a_file(trashed, tmp_path):
    (tmp_path / "data").touch()
    assert only_line(trashed("serve")).startswith("TRASHED_DATA_DIR: cannot write to")


def test_a_taken_port(trashed):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert only_line(trashed("serve", "--port", port)).startswith(f"Port {port} is already in use")


def test_a_database_that_is_away(trashed):
    url = f"postgres://user:hunter2@127.0.0.1:{free_port()}/trashed"
    line = only_line(trashed("serve", "--port", 0, DATABASE_URL=url))
    assert "DATABASE_URL" in line
    assert "hunter2" not in line


def test_a_damaged_database(trashed, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/trashed.sqlite3").write_text("Not a database, whatever its name says. " * 9)
    done = trashed("serve", "--port", 0)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert "is damaged (file is not a database).\nThere is no good backup" in done.stderr


def test_a_database_from_a_newer_release(trashed, tmp_path):
    assert "/link/" in trashed("adduser", "Before the first serve").stdout
    with sqlite3.connect(tmp_path / "data/trashed.sqlite3") as database:
        database.execute("INSERT INTO django_migrations VALUES (NULL, 'games', '9999_later', '2030-01-01')")
    database.close()
    assert "from a newer release" in only_line(trashed("serve", "--port", 0))


def test_the_parts_name_all_that_they_lack(trashed):
    line = only_line(trashed("worker", SECRET_KEY="set"))
    assert line.startswith("Set DATABASE_URL, REDIS_URL, EMAIL_URL, SITE_URL for `trashed worker`")


@pytest.mark.parametrize(
    "command", ["uvicorn trashed_site.asgi:application --port 0", "celery -A trashed_site beat"]
)
def test_the_stock_commands_name_all_that_they_lack(trashed, command):
    program, *arguments = command.split()
    done = trashed(*arguments, program=program, SECRET_KEY="set")
    assert done.returncode != 0
    assert "Set DATABASE_URL, REDIS_URL, EMAIL_URL, SITE_URL for" in done.stderr


@pytest.mark.parametrize("command", ["trashed web --port 0", "celery -A trashed_site worker"])
def test_the_parts_do_not_migrate(trashed, services, postgres, command):
    program, *arguments = command.split()
    done = trashed(*arguments, program=program, **services | {"DATABASE_URL": postgres.new_database()})
    assert (done.returncode, done.stdout) == (1, "")
    assert "Traceback" not in done.stderr  # Celery may warn of other things first.
    assert done.stderr.endswith("Run `trashed migrate` first.\n")


def test_a_redis_with_an_unknown_certificate_or_another_name_is_refused(trashed, services):
    with Redis(tls=True) as redis:
        line = only_line(trashed("beat", **services | {"REDIS_URL": redis.url}))
        assert "REDIS_URL" in line
        assert "CERTIFICATE_VERIFY_FAILED" in line

        misnamed = f"rediss://localhost:{redis.port}/0?ssl_ca_certs={redis.certificate}"
        done = trashed("-A", "trashed_site", "beat", program="celery", **services | {"REDIS_URL": misnamed})
        assert done.returncode == 1
        assert "Hostname mismatch" in done.stderr


def test_serve_ends_if_a_worker_cannot_start(trashed, tmp_path):
    (tmp_path / "broken.py").write_text("from trashed_site.settings import *\nCELERY_IMPORTS = ['absent']")
    copy_first_start(tmp_path / "data", database=True)
    done = trashed("serve", "--port", 0, DJANGO_SETTINGS_MODULE="broken", PYTHONPATH=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.endswith("worker could not start: ModuleNotFoundError: No module named 'absent'\n")


def test_dev_refuses_any_address_but_loopback(trashed):
    assert "--host must be" in only_line(trashed("serve", "--dev", "--host", "0.0.0.0"))
    assert "SITE_URL must be" in only_line(trashed("serve", "--dev", SITE_URL="https://cards.example.org"))


def test_the_deployment_check_is_clean_with_https(trashed):
    done = trashed("check", "--deploy", "--fail-level", "WARNING", SITE_URL="https://cards.example.org")
    assert (done.returncode, done.stderr) == (0, "")
