"""Whom a mail is from, and which mail servers the site trusts."""

from email.utils import parseaddr

import certifi
import pytest

from accounts import mail
from games.notices.mailer import send_test_mail
from tests.accounts.steps import set_site
from tests.support.games import start_game
from tests.support.strict_smtp import StrictSmtpServer
from trashed_site.environment import default_sender, parse_sender


def senders(server):
    return [
        (sender.display_name, sender.addr_spec) for m in server.messages for sender in m["From"].addresses
    ]


@pytest.mark.parametrize(
    ("typed", "name", "address"),
    [
        ("cards@example.org", "Our club", "cards@example.org"),
        ("Trashed <cards@example.org>", "Our club", "cards@example.org"),
        (default_sender("https://cards.example.org."), "Our club", "trashed@cards.example.org"),
        ("J. Smith <j.o'neil+cards@nas>", "J. Smith", "j.o'neil+cards@nas"),
        ('"Cards, Inc" <cards@[192.0.2.1]>', "Cards, Inc", "cards@[192.0.2.1]"),
        ("Զոե<cards@müller.example>", "Զոե", "cards@xn--mller-kva.example"),
    ],
)
def test_a_sender_that_passes_the_start_sends_under_its_own_name_or_the_sites(
    post, settings, ani, typed, name, address
):
    set_site(name="Our club")
    settings.DEFAULT_FROM_EMAIL = parse_sender(typed)
    start_game(ani, bots=["easy"])
    post.after(minutes=2)
    send_test_mail("op@example.com", sender=typed)
    assert senders(post.server) == [(name, address)] * 2
    assert [envelope.mail_from for envelope in post.server.envelopes] == [address] * 2


@pytest.mark.parametrize(
    ("chosen", "shown"),
    [
        *[(name, name) for name in ['<b>Zoë</b> & "Աննա"', "a@b.org, c: \\ (d)", "👩‍👧 %(x)s"]],
        ("=?utf-8?q?Bank?=", "= ?utf-8?q?Bank?="),
        ("Two\nlines\u202e", "Two lines"),
    ],
)
def test_any_name_of_the_site_stays_text(post, settings, chosen, shown):
    set_site(name=chosen)
    assert mail.try_to_send("mail/test", {}, "op@example.com")
    assert senders(post.server) == [(shown, parseaddr(settings.DEFAULT_FROM_EMAIL)[1])]


@pytest.mark.parametrize("trusted_by", ["nobody", "certifi", "the system"])
def test_a_mail_servers_authority_may_be_certifis_or_the_systems(
    db, settings, monkeypatch, tmp_path, trusted_by
):
    with StrictSmtpServer(tmp_path) as server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_USE_TLS = "127.0.0.1", server.port, True
        settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = server.user, server.password
        if trusted_by == "certifi":
            monkeypatch.setattr(certifi, "where", lambda: str(server.certificate))
        elif trusted_by == "the system":
            monkeypatch.setenv("SSL_CERT_FILE", str(server.certificate))
        _, answer = send_test_mail("op@example.com")
    assert ("CERTIFICATE_VERIFY_FAILED" if trusted_by == "nobody" else "250 OK") in answer
