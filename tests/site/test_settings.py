import re
import runpy

import certifi
import pytest
import redis
from py_vapid import Vapid

from tests.support.environment import ROOT
from trashed_site import settings_file, startup
from trashed_site.environment import CannotStart, parse_database_url

pytestmark = pytest.mark.filterwarnings("ignore:.*found in sys.modules")


@pytest.fixture
def load(monkeypatch):
    def settings_from(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return runpy.run_module("trashed_site.settings")

    return settings_from


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SITE_URL", "cards.example.org"),
        ("SITE_URL", "ftp://cards.example.org"),
        ("SITE_URL", "https://example.org/cards"),
        ("SITE_URL", "https://cards example.org"),
        ("SITE_URL", "http://example.org:port"),
        ("SITE_URL", "http://[::1"),
        ("DATABASE_URL", "mysql://user:hunter2@db/trashed"),
        ("DATABASE_URL", "postgres://user:hunter2@db"),
        ("DATABASE_URL", "postgres://user:hunter2@db:99999/trashed"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://:hunter2@host/first"),
        ("EMAIL_URL", "mail.example.org"),
        ("EMAIL_URL", "smtp://user:hunter2/x@host"),
        ("EMAIL_URL", "smtp://user@host"),
        ("EMAIL_URL", "smtp://:hunter2@host"),
        ("SITE_URL", "https://:hunter2@cards.example.org"),
        ("REDIS_URL", "redis://host/0#1"),
        ("DEFAULT_FROM_EMAIL", "nobody"),
        ("DEFAULT_FROM_EMAIL", "cards@example.org Cards"),
        ("DEFAULT_FROM_EMAIL", "Cards <our cards@example.org>"),
        ("DEFAULT_FROM_EMAIL", "Cards <cards@example.org"),
        ("DEFAULT_FROM_EMAIL", '"Cards <cards@example.org>'),
        ("DEFAULT_FROM_EMAIL", '"Cards <cards@example.org>"'),
        ("DEFAULT_FROM_EMAIL", "cards..us@example.org"),
        ("DEFAULT_FROM_EMAIL", "cards.@example.org"),
        ("DEFAULT_FROM_EMAIL", "cards@example..org"),
        ("DEFAULT_FROM_EMAIL", "cards@example,org"),
        ("DEFAULT_FROM_EMAIL", "cards@"),
        ("DEFAULT_FROM_EMAIL", "cards@example.org,"),
        ("DEFAULT_FROM_EMAIL", "mailto:cards@example.org"),
        ("DEFAULT_FROM_EMAIL", "Us: cards@example.org;"),
        ("DEFAULT_FROM_EMAIL", "a@example.org, b@example.org"),
        ("DEFAULT_FROM_EMAIL", "kärten@example.org"),
        ("DEFAULT_FROM_EMAIL", "a@example.org\nBcc: b@example.org"),
        ("TRASHED_MAIL_DELAY", "soon"),
        ("TRASHED_MAIL_DELAY", "-1"),
        ("TRASHED_RATE_LIMITS", "maybe"),
        ("TRASHED_PROXY_COUNT", "1.5"),
    ],
)
def test_a_wrong_value_is_named_in_one_line_without_its_password(load, name, value):
    with pytest.raises(CannotStart, match=rf"^{name} must be [^\n]+\.$") as refusal:
        load(**{name: value})
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "value", "cure"),
    [
        ("EMAIL_URL", "smtp://cards:hunter2@host/?tls=True", "begin it with smtp+tls://"),
        ("EMAIL_URL", "smtp+tls://cards:hunter2ü@host", "English letters"),
        ("EMAIL_URL", "smtp+tls://cards:hunter2%C3%BC@host", "English letters"),
        ("EMAIL_URL", "smtp+tls://cards:hunter2/x@host", "/ as %2F"),
        ("EMAIL_URL", "smtp+tls://cards:12/hunter2@host", "/ as %2F"),
        ("EMAIL_URL", "smtp+tls://cards:12?hunter2@host", "? as %3F"),
        ("DATABASE_URL", "postgres://user:hunter2/x@db/trashed", "/ as %2F"),
        ("REDIS_URL", "redis://:hunter2#@host", "# as %23"),
        ("DEFAULT_FROM_EMAIL", "cards@example.org <cards@example.org>", "in quotes"),
        ("DEFAULT_FROM_EMAIL", "Cards, Inc <cards@example.org>", "in quotes"),
        ("DEFAULT_FROM_EMAIL", "Cards cards@example.org", "angle brackets"),
        ("DEFAULT_FROM_EMAIL", '"Our cards" cards@example.org', "angle brackets"),
        ("DEFAULT_FROM_EMAIL", "Cards: cards@example.org", "angle brackets"),
        ("DEFAULT_FROM_EMAIL", "Cards. cards@example.org", "angle brackets"),
        ("DEFAULT_FROM_EMAIL", 'Cards <"our cards"@example.org>', "no space, quote"),
        ("DEFAULT_FROM_EMAIL", "cards@example.org/", "stray sign"),
    ],
)
def test_a_refusal_names_the_cure(load, name, value, cure):
    with pytest.raises(CannotStart, match=re.escape(cure)) as refusal:
        load(**{name: value})
    assert "hunter2" not in str(refusal.value)


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("TRASHED_DATA_DIR", str(tmp_path))
    return tmp_path / "settings.env"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_file_is_read_as_any_editor_saves_it_and_the_environment_wins(load, file, encoding, newline):
    lines = [
        "SITE_URL = https://cards.example.org ",
        "",
        "# Ours",
        "DEFAULT_FROM_EMAIL=Զոե <cards@example.org>",
        'EMAIL_URL="smtp+tls://me:pa${x}s@mail.example.org"',
        r"TRASHED_BACKUP_DIR=/media/new\backups",
        "TRASHED_MAIL_DELAY=5",
        "REDIS_URL=",
    ]
    file.write_bytes(newline.join(lines).encode(encoding))
    settings = load(TRASHED_MAIL_DELAY="7")
    assert (settings["SITE_URL"], settings["BEHIND_HTTPS"]) == ("https://cards.example.org", True)
    assert settings["DEFAULT_FROM_EMAIL"] == "Զոե <cards@example.org>"
    assert settings["EMAIL_HOST_PASSWORD"] == "pa${x}s"
    assert str(settings["TRASHED_BACKUP_DIR"]) == r"/media/new\backups"
    assert settings["TRASHED_MAIL_DELAY"] == 7


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("SECRET_KEY=hunter2".encode("utf-16"), "not UTF-8"),
        ("SECRET_KEY=hunter2ü".encode("cp1252"), "not UTF-8"),
        (b"# Mail\r\n\r\nEMAIL_URL smtp://a:hunter2@host\r\n", "line 3 must be like NAME=value"),
        (b"hunter2\n", "line 1 must be like NAME=value"),
        (b"SECRET_KEY='hunter2\n", "quotes closed"),
        (b'TRASHED_BACKUP_DIR="D:\\backups"', "backslashes without quotes"),
        (b"SECRET_KEY=hunter2\nSECRET_KEY=other", "line 2 sets SECRET_KEY a second time"),
        (b"EMIAL_URL=smtp://a:hunter2@host", "cannot set EMIAL_URL"),
        (b"TRASHED_DATA_DIR=/elsewhere", "cannot set TRASHED_DATA_DIR"),
        (b"EMAIL_URL=hunter2", "EMAIL_URL must be"),
    ],
)
def test_a_fault_in_the_file_is_named_with_the_file(load, file, content, cause):
    file.write_bytes(content)
    with pytest.raises(CannotStart, match=cause) as refusal:
        load()
    assert str(file) in str(refusal.value)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("export A=b", "b"),
        ("  'A' = b c  # Mine", "b c"),
        ("A=b#c", "b#c"),
        ("A= # Not yet", None),
        (r"A='it\'s \\ \n' # Mine", r"it's \ \n"),
        (r'A="say \"$HOME\""', 'say "$HOME"'),
        ("A=\nA=b\nA='b'", "b"),
    ],
)
def test_a_line_may_be_written_as_in_a_shell(file, line, value):
    file.write_text(line)
    assert settings_file.values(file).get("A") == value


def test_a_wrong_line_is_reported_once(file, caplog):
    file.write_text("A=b\n\n  # Mine\nB='c\n")
    with pytest.raises(ValueError, match=r"^line 4 "):
        settings_file.values(file)
    assert not caplog.records


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("postgres://me:pw@db:5433/cards", {"USER": "me", "PASSWORD": "pw", "HOST": "db", "PORT": 5433}),
        ("POSTGRESQL://db/our%20cards", {"NAME": "our cards", "USER": "", "PASSWORD": "", "PORT": ""}),
        ("postgres://me%40x:%40%2F%23%3F%25+@db/cards", {"USER": "me@x", "PASSWORD": "@/#?%+"}),
        ("postgres://me:p@ss:100%@db/cards", {"PASSWORD": "p@ss:100%", "HOST": "db"}),
        ("postgres://[::1]:5433/cards", {"HOST": "::1", "PORT": 5433}),
        ("postgres://one,two:5433/cards", {"HOST": "one,two", "PORT": 5433}),
        ("postgres://me@%2FUsers%2Fme/cards", {"HOST": "/Users/me"}),
        ("postgres://me@//run/postgresql/cards", {"HOST": "/run/postgresql"}),
        (
            "postgres:///cards?host=/run/pg",
            {"HOST": "", "OPTIONS": {"connect_timeout": 2, "host": "/run/pg"}},
        ),
        (
            "postgres://db/cards?sslmode=require&connect_timeout=9&options=-c%20search_path%3Dx",
            {"OPTIONS": {"connect_timeout": 9, "sslmode": "require", "options": "-c search_path=x"}},
        ),
        (
            "postgres://db/cards?disable_server_side_cursors=True",
            {"DISABLE_SERVER_SIDE_CURSORS": True, "OPTIONS": {"connect_timeout": 2}},
        ),
    ],
)
def test_the_forms_of_a_database_url(url, expected):
    expected = {"NAME": "cards", **expected}
    database = parse_database_url(url)
    assert {key: database[key] for key in expected} == expected


def test_the_file_is_enough_for_the_stock_commands(file):
    with pytest.raises(CannotStart, match="Set SECRET_KEY"):
        startup.require_services("celery worker")
    file.write_text("".join(f"{name}=x\n" for name in startup.NEEDED_BY_PARTS))
    startup.require_services("celery worker")


def test_a_file_that_cannot_be_opened_is_named(load, file):
    file.mkdir()
    with pytest.raises(CannotStart, match=r"cannot read .*settings\.env \(Is a directory\)"):
        load()


def test_editing_the_file_keeps_the_operators_lines_and_any_value(file):
    file.write_bytes("# Mine\r\nTRASHED_MAIL_DELAY=5\r\nSITE_URL=http://old\r\nA=b".encode("utf-8-sig"))
    awkward = r"""\\nas\new 'it' "is" #1 ${HOME} é\ """.strip()
    file.write_text(settings_file.edited(file, {"SITE_URL": "", "TRASHED_BACKUP_DIR": awkward}))
    assert file.read_text().startswith("# Mine\nTRASHED_MAIL_DELAY=5\nA=b\n")
    assert settings_file.values(file) == {"TRASHED_MAIL_DELAY": "5", "A": "b", "TRASHED_BACKUP_DIR": awkward}
    with pytest.raises(ValueError, match="line break"):
        settings_file.edited(file, {"SITE_URL": "http://a\nSECRET_KEY=b"})


def test_an_empty_variable_counts_as_unset(load):
    settings = load(SITE_URL="", EMAIL_URL=" ", DATABASE_URL="", TRASHED_MAIL_DELAY="")
    assert settings["SITE_URL"] == "http://127.0.0.1:8000"
    assert (settings["MAIL_IS_PRINTED"], settings["TRASHED_MAIL_DELAY"], settings["REDIS_URL"]) == (
        True,
        120,
        None,
    )
    assert not settings["SESSION_COOKIE_SECURE"]


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("HTTPS://Cards.Example.org:443/", "https://cards.example.org"),
        ("http://[::1]:8080", "http://[::1]:8080"),
        ("https://spiel.müller.example", "https://spiel.xn--mller-kva.example"),
    ],
)
def test_the_address_is_kept_as_browsers_write_it(load, typed, origin):
    assert load(SITE_URL=typed)["CSRF_TRUSTED_ORIGINS"] == [origin]


def test_a_mail_password_may_hold_escaped_characters(load):
    settings = load(EMAIL_URL="smtp+tls://me%40example.org:p%2Fw%23@mail.example.org")
    assert (settings["EMAIL_HOST_USER"], settings["EMAIL_HOST_PASSWORD"]) == ("me@example.org", "p/w#")
    assert (settings["EMAIL_PORT"], settings["EMAIL_USE_TLS"], settings["EMAIL_USE_SSL"]) == (
        587,
        True,
        False,
    )


def test_redis_over_tls_trusts_certifi_unless_it_is_given_an_authority(load):
    for query in ("", "?socket_timeout=2"):
        url = load(REDIS_URL=f"rediss://host/0{query}")["REDIS_URL"]
        assert redis.ConnectionPool.from_url(url).connection_kwargs["ssl_ca_certs"] == certifi.where()
    for url in ("rediss://host/0?ssl_ca_certs=/etc/ours.pem", "redis://host/0"):
        assert load(REDIS_URL=url)["REDIS_URL"] == url


def test_the_push_key_is_a_real_key_that_follows_the_secret_key(load):
    first, again, other = (load(SECRET_KEY=key)["VAPID_PRIVATE_KEY"] for key in ("one", "one", "two"))
    assert first == again != other
    assert Vapid.from_string(first).private_key.key_size == 256


def test_the_manual_lists_every_setting():
    source = "".join(path.read_text() for path in (ROOT / "trashed_site").rglob("*.py"))
    read = set(re.findall(r'environment\.(?:read|number|switch|folder)\(\s*"(\w+)"', source))
    assert read | {"TRASHED_DATA_DIR"} == set(
        re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs/operators/settings.md").read_text(), re.MULTILINE)
    )
