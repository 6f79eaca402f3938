from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from django.urls import reverse

from accounts.fields import AddressField
from accounts.models import Service, User
from accounts.models.user import admins
from accounts.redirects import with_next
from accounts.sign_in_links import one_time_link


class Command(BaseCommand):
    help = "Print a one-time sign-in link for an existing account, for when mail does not work."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("address", nargs="?", help="the account's email address. Default: every admin")

    def handle(self, *, address: str | None, **options: Any) -> str:
        if address is None:
            return links_for_admins()
        try:
            address = AddressField().clean(address)
        except ValidationError as error:
            raise CommandError(error.messages[0]) from None
        user = User.objects.filter(email=address).first()
        if user is None:
            raise CommandError(f"No account has the address {address}. “trashed adduser” makes one.")
        if not user.is_active:
            raise CommandError(f"The account of {address} is banned. Lift the ban in the admin first.")
        if Service.ADDRESS.fault():
            self.stderr.write(
                f"{settings.SITE_URL} is not answering. On the site’s computer, open the link with "
                "http://localhost:8000 in its place, or with the port that the site was given."
            )
        return link_for(user)


def links_for_admins() -> str:
    lines = [f"{link_for(admin)} signs in {admin.name}." for admin in admins().order_by("pk")]
    if not lines:
        raise CommandError("The site has no admin. “trashed serve” prints a link that makes one.")
    return "\n".join(lines)


def link_for(user: User) -> str:
    if user.is_superuser and Service.MAIL.fault():
        return with_next(one_time_link(user), f"{reverse('admin:setup')}#mail")
    return one_time_link(user)
