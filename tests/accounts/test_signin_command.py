import re
import sysconfig
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from accounts.command_lines import command_line
from accounts.models import Service
from tests.accounts.steps import who
from tests.support.environment import free_port
from tests.support.staff import make_admin, text_of


def test_the_link_signs_in_once_without_any_mail(ani, client, mailoutbox):
    link = call_command("signin", " Ani@Example.com ")
    client.post(link)
    assert (who(client), mailoutbox) == (ani, [])
    assert client.get(link).status_code == 410


@pytest.mark.parametrize(
    ("address", "cause"),
    [("ani", "look like an email"), ("anna@example.com", "No account has"), ("ani@example.com", "is banned")],
)
def test_a_refusal_names_the_cause(ani, address, cause):
    ani.is_active = False
    ani.save()
    with pytest.raises(CommandError, match=cause):
        call_command("signin", address)


def test_an_admin_whom_broken_mail_keeps_out_of_set_up_is_shown_the_way_in(db, client, clock, smtp, settings):
    settings.EMAIL_PORT = free_port()
    scripts = sysconfig.get_path("scripts")
    signed_out = text_of(client.post("/accounts/login/", {"login": make_admin("Olga").email}))
    assert (" trashed signin olga@example.com" in signed_out, scripts in signed_out) == (True, False)

    client.post(call_command("signin", "olga@example.com"))
    clock.shift(31 * 60)
    page = text_of(client.post(client.get("/admin/setup/").url))
    assert (scripts in page, "tell the person who runs" in page) == (True, False)
    client.post(call_command("signin", re.search(r"signin (\S+)", page)[1]))
    assert client.get("/admin/setup/").status_code == 200


def test_while_mail_fails_the_command_is_shown_at_once_and_its_link_leads_to_the_cure(
    ani, client, clock, settings, monkeypatch
):
    def asked_to_confirm(user):
        client.force_login(user)
        clock.shift(31 * 60)
        return text_of(client.get("/accounts/login/again/"))

    olga, settings.DATA_DIR = make_admin("Olga"), Path("/srv/our cards")
    monkeypatch.setenv("TRASHED_DATA_DIR", "our cards")
    assert "signin" not in asked_to_confirm(olga)
    Service.MAIL.note_failure("535 Bad password")
    assert "signin" not in asked_to_confirm(ani)
    assert re.search(r"TRASHED_DATA_DIR='/srv/our cards' \S+ signin olga@", asked_to_confirm(olga))
    assert client.post(call_command("signin", olga.email)).url == "/admin/setup/#mail"


def test_a_form_that_comes_too_late_is_said_to_have_changed_nothing(db, client, clock):
    client.force_login(make_admin("Olga"))
    clock.shift(31 * 60)
    assert "Nothing was changed" not in text_of(client.get("/admin/setup/", follow=True))
    assert "Nothing was changed" in text_of(client.post("/admin/setup/", {"step": "backups"}, follow=True))


def test_a_link_to_a_dead_address_comes_with_the_way_round(ani, capsys):
    call_command("signin", ani.email)
    assert not capsys.readouterr().err
    Service.ADDRESS.note_failure("Nothing answers.")
    assert "/link/in/" in call_command("signin", ani.email)
    assert "http://localhost:8000 in its place" in capsys.readouterr().err


def test_without_an_address_each_admin_gets_a_link(ani, client):
    with pytest.raises(CommandError, match="no admin"):
        call_command("signin")
    olga, _ = make_admin("Olga"), make_admin("Petros")
    lines = [line.split(" ", 1) for line in call_command("signin").splitlines()]
    assert [words for _, words in lines] == ["signs in Olga.", "signs in Petros."]
    client.post(lines[0][0])
    assert who(client) == olga


def test_on_windows_a_command_quotes_what_cmd_would_take_apart(monkeypatch):
    monkeypatch.setattr("accounts.command_lines.sys", SimpleNamespace(platform="win32"))
    line = command_line(r"C:\A&B\trashed", "restore", r"C:\Տուն\a-1.backup", "(1)", data_folder=None)
    assert line == r'"C:\A&B\trashed" restore C:\Տուն\a-1.backup "(1)"'
