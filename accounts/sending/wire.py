"""Addresses and mails in the form that a mail server takes."""

import email.policy
from email.errors import HeaderParseError, InvalidHeaderDefect
from email.generator import BytesGenerator
from email.headerregistry import Address
from io import BytesIO

from django.core.mail import EmailMessage

NOT_AN_ADDRESS = "That is not one mail address."


def mailbox_of(text: str) -> Address:
    """The one address in a text like "Zoë <zoe@müller.example>", with its domain in ASCII.

    Raises ValueError for any other text.
    """
    try:
        header = email.policy.default.header_factory("To", text)
        (mailbox,) = header.addresses
    except (
        HeaderParseError,
        AttributeError,
        IndexError,
        TypeError,
        ValueError,
    ):  # The parser's own slips too.
        raise ValueError(NOT_AN_ADDRESS) from None
    is_guessed = any(isinstance(defect, InvalidHeaderDefect) for defect in header.defects)
    is_whole = mailbox.username and mailbox.domain and header.groups[0].display_name is None
    if is_guessed or not (is_whole and mailbox.username.isascii()):
        raise ValueError(NOT_AN_ADDRESS)
    return Address(mailbox.display_name, mailbox.username, mailbox.domain.encode("idna").decode())


def bytes_of(letter: EmailMessage) -> bytes:
    message, text = letter.message(), BytesIO()
    # Ours hold links and ids. To fold a long one Python's newer mail classes encode it, which breaks it.
    for name, value in letter.extra_headers.items():
        del message[name]
        text.write(f"{name}: {value}\r\n".encode("ascii"))
    BytesGenerator(text, mangle_from_=False).flatten(message, linesep="\r\n")
    return text.getvalue()
