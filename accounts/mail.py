"""The one mail builder, and mail that is sent while someone waits."""

import logging
from collections.abc import Mapping
from contextlib import closing
from email.headerregistry import Address

from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.core.mail import EmailMultiAlternatives, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.http import HttpRequest
from django.shortcuts import render
from django.template import Context, Engine
from django.utils import translation

from accounts.models import Service, SiteSettings, User
from accounts.names import tidy
from accounts.sending.failures import Outage, Unconfirmed, Undelivered
from accounts.sending.mail_server import MailServer
from accounts.sending.refusals import compared_with_others
from accounts.sending.wire import mailbox_of
from accounts.sign_in_links import signin_command

logger = logging.getLogger(__name__)

SECONDS_TO_CONFIRM = 45  # Under the minute that proxies give a page.
STOCK_SENDER_NAME = "Trashed"  # In the default sender, and in one that the Set-up page saves.


def build(template: str, context: Mapping[str, object], to: str, language: str) -> EmailMultiAlternatives:
    """Renders `<template>.subject.txt`, `<template>.txt` and `<template>.html`. Only the last is escaped."""
    language = language or settings.LANGUAGE_CODE
    site_name = SiteSettings.load().name
    values = {
        "site_name": site_name,
        "site_url": settings.SITE_URL,
        "language": language,
        **context,
    }

    def part(suffix: str) -> str:
        source = Engine.get_default().get_template(template + suffix)
        return source.render(Context(values, autoescape=suffix == ".html")).strip()

    with translation.override(language):
        subject = values["subject"] = " ".join(part(".subject.txt").split())
        message = EmailMultiAlternatives(
            subject,
            part(".txt") + "\n",
            with_site_name(settings.DEFAULT_FROM_EMAIL, site_name),
            to=[to],
            headers={"Auto-Submitted": "auto-generated"},
        )
        message.attach_alternative(part(".html"), "text/html")
    return message


def with_site_name(sender: str, site_name: str) -> str:
    """The sender under the site's name, unless the operator has given it a name of its own."""
    mailbox = mailbox_of(sender)
    name = tidy(site_name) if mailbox.display_name in ("", STOCK_SENDER_NAME) else mailbox.display_name
    # A mail program would take "=?" for the start of encoded text.
    return str(Address(name.replace("=?", "= ?"), mailbox.username, mailbox.domain))


def deliver(letter: EmailMultiAlternatives, connection: BaseEmailBackend | None = None) -> str:
    """Send at once, and return the server's answer. Only the site's own connection counts for its health."""
    with closing(MailServer(connection or get_connection(), seconds_to_confirm=SECONDS_TO_CONFIRM)) as server:
        if connection is not None:
            return server.deliver(letter)
        try:
            with compared_with_others(letter.to[0]):
                answer = server.deliver(letter)
        except Outage as outage:
            Service.MAIL.note_failure(str(outage))
            raise
    Service.MAIL.note_success()
    return answer


def try_to_deliver(letter: EmailMultiAlternatives) -> bool:
    try:
        deliver(letter)
    except Undelivered as failure:
        logger.warning("Could not send “%s”: %s", letter.subject, failure)
        # Unconfirmed mail mostly arrives, and its reader then needs the page that asks for its code.
        return isinstance(failure, Unconfirmed)
    return True


def try_to_send(template: str, context: Mapping[str, object], to: str) -> bool:
    return try_to_deliver(build(template, context, to, translation.get_language() or ""))


def failure_page(request: HttpRequest, to: str) -> Exception:
    """Raise this to end a view with the page that says that the mail did not go."""
    page = {"address": to, "command": signin_command(to, with_path=request.user.is_superuser)}
    ending: Exception = ImmediateHttpResponse(render(request, "accounts/mail_failed.html", page, status=503))
    return ending


def tell_old_address(old_address: str | None, member: User) -> None:
    if old_address and old_address != member.email:
        with translation.override(member.language or None):
            try_to_send("accounts/mail/address_changed", {"address": member.email}, old_address)
