import re
import shutil
import stat

import pytest
from bs4 import BeautifulSoup
from django.core import mail
from django.forms import Form, ValidationError

from accounts.models import Service, SiteSettings
from accounts.models.site_settings import KeptSetting
from tests.support.environment import free_port
from tests.support.staff import logged, text_of
from tests.support.strict_smtp import StrictSmtpServer
from trashed_site import settings_file
from trashed_site.admin.setup import mail as mail_step
from trashed_site.admin.setup.page import STEPS
from trashed_site.admin.setup.step import State
from trashed_site.server import restart
from trashed_site.server.boot_files import SystemdUnit

PAGE = "/admin/setup/"


@pytest.fixture(autouse=True)
def file(changeable_settings):
    return changeable_settings


@pytest.fixture
def press(as_admin):
    """`press(step, **fields)` presses a step's button, and gives the text of the page that follows."""
    as_admin.defaults["HTTP_HOST"] = "localhost"

    def post(step, **fields):
        data = {"step": step} | {f"{step}-{name}": value for name, value in fields.items()}
        page = as_admin.post(PAGE, data, follow=True)
        assert "plum" not in page.text
        return text_of(page)

    return post


@pytest.fixture
def server(tmp_path_factory, monkeypatch):
    if not shutil.which("openssl"):
        pytest.skip("Install openssl (apt install openssl) to run this.")
    with StrictSmtpServer(tmp_path_factory.mktemp("smtp")) as running:
        monkeypatch.setenv("SSL_CERT_FILE", str(running.certificate))
        yield running


@pytest.fixture
def press_mail(press, server):
    right = {"provider": "other", "host": "127.0.0.1", "port": server.port, "scheme": "smtp+tls"}
    right |= {"address": server.user, "password": server.password, "recipient": "olga@example.com"}
    return lambda **changed: press("mail", **right | changed)


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.key)
def test_no_step_is_done_above_a_failed_test_or_saves_after_one(step, press, as_admin, monkeypatch, file):
    def fail(self):
        raise ValidationError("It went wrong.")

    monkeypatch.setattr(SystemdUnit, "is_offered", lambda self: True)
    monkeypatch.setattr(step, "state", lambda self: State(True, "All is well."))
    monkeypatch.setattr(step, "full_clean", lambda self: Form.full_clean(self) or self.errors.clear())
    monkeypatch.setattr(step, "changes", lambda self: {"TRASHED_MAIL_DELAY": "5"})
    monkeypatch.setattr(step, "test", fail)
    page = BeautifulSoup(as_admin.post(PAGE, {"step": step.key}).text, "html.parser")
    section = page.select_one(f"#{step.key}")
    assert (section.small.text, "done" in section["class"]) == ("Failed", False)
    assert ("It went wrong." in section.text, "All is well." in section.text) == (True, False)
    assert not file.exists()


def test_a_server_that_refuses_the_test_mail_is_not_done(press, smtp, file):
    fields = {"provider": "other", "host": "127.0.0.1", "port": smtp.port, "scheme": "smtp"}
    fields |= {"address": "cards@example.org", "recipient": "olga@example.com"}
    assert "Mail Done" in press("mail", **fields)
    smtp.refusals["olga@example.com"] = "554 5.7.1 Recipient address rejected: Access denied"
    page = press("mail", **fields)
    assert ("Mail Failed" in page, "Access denied" in page, "Mail goes out" in page) == (True, True, False)


def test_a_test_puts_in_force_what_was_written_by_hand(press, file, settings):
    file.write_text("TRASHED_MAIL_DELAY=5")
    press("address", url="")
    assert settings.TRASHED_MAIL_DELAY == 5


def test_the_page_needs_a_recent_sign_in(clock, press, file):
    clock.shift(31 * 60)
    assert "Set-up" not in press("backups", folder=str(file.parent / "other"))
    assert not file.exists()


def test_mail_works_with_the_password_as_typed(press_mail, server, file, caplog):
    assert "Saved. 127.0.0.1 took a test mail" in press_mail()
    mail.send_mail("Later", "", None, ["ani@example.com"])
    assert [message["From"] for message in server.messages] == ["Trashed <cards@example.org>"] * 2
    assert set(settings_file.values(file)) == {"EMAIL_URL", "DEFAULT_FROM_EMAIL"}
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert logged() == ["Changed EMAIL_URL, DEFAULT_FROM_EMAIL on the Set-up page."]
    assert "plum" not in caplog.text


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"password": "plum"}, "app password"),
        ({"password": "plüm"}, "Only English letters"),
        ({"password": "plum\nSECRET_KEY=x"}, "line break"),
        ({"user": "a\rb"}, "line break"),
        ({"scheme": "smtp"}, "needs encryption"),
        ({"scheme": "smtp+ssl"}, "port and encryption"),
        ({"host": "smtp://127.0.0.1"}, "only the server’s name"),
        ({"host": ""}, "Name the server"),
        ({"provider": "gmail", "host": "localhost"}, "choose “Another server”"),
        ({"provider": "gmail", "host": "", "address": "olga@Yahoo.co.uk"}, "choose “Yahoo Mail”"),
        ({"password": "", "host": "localhost"}, "Type the password"),
        ({"password": "", "port": free_port()}, "Type the password"),
        ({"password": "", "user": "other"}, "Type the password"),
    ],
)
def test_wrong_mail_settings_are_named_and_spoil_nothing(press_mail, file, changed, cause, monkeypatch):
    monkeypatch.setitem(mail_step.PROVIDERS, "gmail", mail_step.PROVIDERS["gmail"]._replace(host="127.0.0.1"))
    press_mail()
    before = file.read_text()
    assert cause in press_mail(**changed)
    assert (file.read_text(), Service.MAIL.fault()) == (before, None)


def test_a_preset_needs_only_the_address_and_the_password_as_it_was_copied(
    press, server, monkeypatch, as_admin
):
    on_loopback = mail_step.PROVIDERS["gmail"]._replace(host="127.0.0.1", port=server.port)
    monkeypatch.setitem(mail_step.PROVIDERS, "gmail", on_loopback)
    server.password = "plumefghijklmnop"
    fields = {"provider": "gmail", "address": server.user, "recipient": "olga@example.com"}
    assert "Saved." in press("mail", password="plum efgh\xa0ijkl mnop ", **fields)
    assert '<option value="gmail" selected>' in as_admin.get(PAGE).text


@pytest.mark.parametrize(
    ("address", "key"), [("olga@me.com", "icloud"), ("olga@yahoo.fr", "yahoo"), ("olga@example.com", "gmail")]
)
def test_the_admins_own_mail_service_is_offered_first(as_admin, olga, address, key):
    olga.email = olga.mail_to = address
    olga.save()
    page = as_admin.get(PAGE, headers={"host": "localhost"}).text
    assert f'<option value="{key}" selected>' in page
    opened = re.findall(r"<details open>\s*<summary>Getting an app password from (.+)</", page)
    assert opened == [mail_step.PROVIDERS[key].name]


def test_a_revoked_password_turns_the_front_page_red_and_a_new_one_green(press_mail, server, as_admin):
    press_mail()
    assert "Saved" not in press_mail(password="")
    server.password = "plum two"
    assert "The test mail was not sent: 535" in press_mail(password="")
    assert "Mail is failing: 535" in text_of(as_admin.get(PAGE))
    assert "535" in text_of(as_admin.get("/admin/"))
    assert "Saved." in press_mail(password="plum two")
    assert "535" not in text_of(as_admin.get("/admin/"))


def test_what_the_environment_sets_is_tested_but_not_changed(press_mail, server, monkeypatch, file, as_admin):
    server.password = "plum"
    monkeypatch.setenv("EMAIL_URL", f"smtp+tls://cards%40example.org:plum@127.0.0.1:{server.port}")
    restart.request()
    assert "Fixed by the environment that the site was started in: EMAIL_URL." in press_mail(port=free_port())
    assert server.messages
    assert set(settings_file.values(file)) == {"DEFAULT_FROM_EMAIL"}


def test_a_site_in_several_parts_saves_nothing(press, press_mail, settings, file):
    settings.IS_ONE_PROCESS = False
    assert "tested here but not changed" in press_mail()
    press("address", url=f"http://127.0.0.1:{free_port()}")
    assert not file.exists()


def test_an_address_applies_only_once_its_test_passes(live_site, press, settings, file):
    assert "Nothing answers at https://127.0.0.1:" in press("address", url=f"127.0.0.1:{free_port()}")
    assert "no path" in press("address", url=f"{live_site.url}/cards")
    assert "line break" in press("address", url=f"{live_site.url}\nSECRET_KEY=x")
    assert (file.exists(), settings.SITE_URL_IS_SET) == (False, False)
    assert "Saved." in press("address", url=f" {live_site.url}/ ")
    assert settings_file.values(file) == {"SITE_URL": live_site.url}

    Service.ADDRESS.note_failure("The tunnel is down.")
    assert "The address is failing: The tunnel is down." in press("none")
    assert "is failing" not in press("address", url=live_site.url)
    press("address", url="")
    assert (settings_file.values(file), settings.SITE_URL_IS_SET) == ({}, False)


def test_the_backup_step_makes_a_backup_in_the_new_folder(transactional_db, press, file, settings):
    folder = file.parent / "Ani’s stick"
    Service.BACKUP.note_failure("The disk is gone.")
    assert "Saved. A backup was made" in press("backups", folder=f'"{folder}"')
    assert len(list(folder.glob("daily-*.backup"))) == 1
    assert Service.BACKUP.fault() is None
    for wrong, cause in {
        "backups": "whole path",
        str(file / "below a file"): "cannot write",
        str(settings.STATIC_ROOT / "css" / ".." / "backups"): "Anyone can download",
    }.items():
        assert cause in press("backups", folder=wrong)
    assert folder == settings.TRASHED_BACKUP_DIR


def test_a_lost_token_is_asked_for_until_telegram_is_turned_off(press, as_admin):
    KeptSetting.objects.create(name="TRASHED_TELEGRAM_TOKEN", source="lost")
    assert "Turn Telegram off" in press("none")
    assert "Turn Telegram off" not in press("telegram", off="on")
    assert "token again" not in text_of(as_admin.get("/admin/"))


@pytest.mark.parametrize(
    ("line", "cause"), [("oops", "line 1 must be"), ("TRASHED_MAIL_DELAY=x", "whole number")]
)
def test_a_file_that_was_spoilt_by_hand_is_named_and_left_alone(press, file, line, cause):
    file.write_text(line)
    assert cause in press("backups", folder=str(file.parent / "other"))
    assert file.read_text() == line


def test_a_public_site_is_opened_and_closed_on_the_page(press, as_admin, settings):
    settings.BEHIND_HTTPS = True
    assert "Newcomers need an invite link" in text_of(as_admin.get(PAGE))
    assert "Anybody who finds the site can play" in press("sign_up", is_open="True")
    assert (SiteSettings.load().is_open, logged()) == (True, ["Opened sign-up on the Set-up page."])
    press("sign_up", is_open="False")
    assert SiteSettings.load().open_signup is False
