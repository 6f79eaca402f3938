"""The one mail builder."""

import logging
from collections.abc import Mapping

from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.http import HttpRequest
from django.shortcuts import render
from django.template import Context, Engine
from django.utils import translation

from accounts.models import SiteSettings

logger = logging.getLogger(__name__)


def build(template: str, context: Mapping[str, object], to: str, language: str) -> EmailMultiAlternatives:
    """Renders `<template>.subject.txt`, `<template>.txt` and `<template>.html`. Only the last is escaped."""
    language = language or settings.LANGUAGE_CODE
    values = {
        "site_name": SiteSettings.load().name,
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
            subject, part(".txt") + "\n", to=[to], headers={"Auto-Submitted": "auto-generated"}
        )
        message.attach_alternative(part(".html"), "text/html")
    return message


def try_to_send(template: str, context: Mapping[str, object], to: str) -> bool:
    try:
        build(template, context, to, translation.get_language() or "").send()
    except (OSError, ValueError) as error:  # SMTP's errors are OSErrors; an unusable address is a ValueError.
        logger.warning("Could not send %s: %r", template, error)
        return False
    return True


def send_now(request: HttpRequest, template: str, context: Mapping[str, object], to: str) -> None:
    """Sends mail that the visitor is waiting for. If that fails, the view ends with a page that says so."""
    if not try_to_send(template, context, to):
        raise ImmediateHttpResponse(render(request, "accounts/mail_failed.html", {"address": to}, status=503))
