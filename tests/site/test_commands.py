"""What an operator sees when a command cannot start."""

import socket
import sqlite3
import subprocess

import pytest

from tests.support.environment import ROOT, clean_environment, free_port
from tests.support.serve import TRASHED

pytestmark = pytest.mark.process


@pytest.fixture
def trashed(tmp_path):
    def run(*arguments, **settings):
        environment = clean_environment(**{"TRASHED_DATA_DIR": tmp_path / "data", **settings})
        return subprocess.run(
            [*TRASHED, *map(str, arguments)], env=environment, capture_output=True, text=True
        )

    return run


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
    assert "file is not a database" in only_line(trashed("serve", "--port", 0))


def test_a_database_from_a_newer_release(trashed, tmp_path):
    assert "/link/" in trashed("adduser", "Before the first serve").stdout
    with sqlite3.connect(tmp_path / "data/trashed.sqlite3") as database:
        database.execute("INSERT INTO django_migrations VALUES (NULL, 'games', '9999_later', '2030-01-01')")
    database.close()
    assert "from a newer release" in only_line(trashed("serve", "--port", 0))


def test_the_parts_name_all_that_they_lack(trashed):
    line = only_line(trashed("worker", SECRET_KEY="set"))
    assert line.startswith("Set DATABASE_URL, REDIS_URL, EMAIL_URL for `trashed worker`")


def test_web_does_not_migrate(trashed, postgres):
    unused = f"127.0.0.1:{free_port()}"
    services = {"REDIS_URL": f"redis://{unused}", "EMAIL_URL": f"smtp://{unused}"}
    done = trashed("web", "--port", 0, SECRET_KEY="set", DATABASE_URL=postgres.new_database(), **services)
    assert "Run `trashed migrate` first" in only_line(done)


def test_the_deployment_check_is_clean_with_https(trashed):
    done = trashed("check", "--deploy", "--fail-level", "WARNING", SITE_URL="https://cards.example.org")
    assert (done.returncode, done.stderr) == (0, "")
