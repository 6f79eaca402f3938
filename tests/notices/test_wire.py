"""What a real mail server is handed, byte for byte."""

import re

import pytest
from django.core.mail import EmailMultiAlternatives

from accounts import mail
from accounts.sending.failures import Rejected
from tests.support.post import html_of
from tests.support.smtp import text_of

pytestmark = pytest.mark.django_db


def test_names_and_domains_in_any_script_go_out_in_ascii(smtp):
    subject = "Քո հերթն է, " * 12 + "Zoë"
    mail.deliver(
        EmailMultiAlternatives(subject, "Բարև", '"Զոե, Zoë" <cards@müller.example>', ["ani@օրինակ.հայ"])
    )
    (envelope,), (message,) = smtp.envelopes, smtp.messages
    assert envelope.mail_from == "cards@xn--mller-kva.example"
    assert envelope.rcpt_tos == [message["To"]] == ["ani@xn--y9atn0a2c3a.xn--y9a3aq"]
    (sender,) = message["From"].addresses
    assert (sender.display_name, sender.addr_spec) == ("Զոե, Zoë", envelope.mail_from)
    assert message["Subject"].lstrip() == subject  # A long one begins on a line of its own.
    head = envelope.content.partition(b"\r\n\r\n")[0]
    assert head.isascii()
    assert max(map(len, head.splitlines())) <= 78


def test_long_lines_and_links_arrive_whole(smtp):
    text = f"From here\n.\n.dot\n{'Աննա ' * 400}end\n"
    link = f"<https://cards.example.org/link/{'x' * 150}/>"
    thread = f"<game.{'1' * 36}@{'long-' * 10}name.example.org>"
    headers = {"List-Unsubscribe": link, "References": thread}
    letter = EmailMultiAlternatives("Hi", text, to=["ani@example.org"], headers=headers)
    letter.attach_alternative(f"<p>{'wide ' * 400}</p>\n", "text/html")
    mail.deliver(letter)
    sent, (message,) = smtp.envelopes[0].content, smtp.messages
    assert max(map(len, sent.split(b"\r\n"))) <= 998
    assert not re.search(rb"(?<!\r)\n", sent)
    assert link.encode() in sent
    assert thread.encode() in sent
    assert text_of(message).splitlines() == text.splitlines()
    assert html_of(message).strip() == f"<p>{'wide ' * 400}</p>"


@pytest.mark.parametrize(
    "address",
    ["ani@example.org\r\nRCPT TO:<ben@example.org>", "a@example.org, b@example.org", "աննա@example.org"],
)
def test_what_is_not_one_address_is_never_sent(smtp, address):
    with pytest.raises(Rejected, match="not one mail address"):
        mail.deliver(EmailMultiAlternatives("Hi", "Hello", to=[address]))
    assert not smtp.envelopes
