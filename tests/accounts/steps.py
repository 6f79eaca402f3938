"""What a person does on the account pages."""

import re

from django.contrib.auth import get_user
from django.core import mail
from django.urls import reverse

from accounts import sign_in_mail
from accounts.models import SiteSettings

CODE = re.compile(r"\b[A-Z]{4}-[A-Z]{4}\b")


def who(client):
    user = get_user(client)
    return user if user.is_authenticated else None


def outbox():
    """The mail that has gone, once that of the background has too."""
    sign_in_mail.background.submit(int).result()
    return mail.outbox


def mailed_code():
    return CODE.search(outbox()[-1].body)[0]


def ask_for_code(client, address, route="account_login", **fields):
    """Returns the address of the page that takes the code."""
    return client.post(reverse(route), {"login": address, **fields}).url


def sign_in(client, address, route="account_login", **fields):
    page = ask_for_code(client, address, route, **fields)
    return client.post(page, {"code": mailed_code()})


def sign_up(client, address, **fields):
    return sign_in(client, address, "account_signup", **fields)


def set_site(**choices):
    SiteSettings.objects.update_or_create(pk=1, defaults=choices)
