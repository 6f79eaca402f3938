"""The mail that anybody can ask for on the sign-in pages. No page tells which addresses are known."""

import logging
from concurrent.futures import ThreadPoolExecutor
from enum import Enum, auto

from django.core.mail import EmailMultiAlternatives
from django.db import connection
from django.http import HttpRequest
from django.utils import translation

from accounts import mail, mail_budget
from accounts.guests import guests_welcome
from accounts.models import AskedMail, Service, User
from accounts.redirects import next_url, with_next
from accounts.sign_in_links import one_time_link, signin_command
from accounts.signup import may_sign_up

logger = logging.getLogger(__name__)

MOST_LINKS = 40

# Where only a known address gets mail, waiting for the mail server would show which those are.
background = ThreadPoolExecutor(1, "sign-in mail")


class Sent(Enum):
    NO = auto()
    SECRETLY = auto()
    OPENLY = auto()  # Any address would have had it, so the page may say that it went.


def send(request: HttpRequest, address: str, *, code: str = "") -> Sent:
    """Mail the code, if there is one, and a link for each player at the address."""
    players = list(User.objects.reached_at(address))
    is_welcome = may_sign_up(request) and not mail_budget.is_spent()
    has_had_enough = mail_budget.has_had_enough(address, players)
    # A newcomer's mail holds no link, so a limit for that address would let a stranger shut her out.
    is_owed = not has_had_enough if players else is_welcome
    counted = mail_budget.spend(signs_in=address, to_new_address=not players) if is_owed else None
    if counted is None:
        return Sent.NO
    links = [
        {"name": player.name, "url": with_next(one_time_link(player), next_url(request))}
        for player in players[:MOST_LINKS]
        if player.is_active
    ]
    template = "code" if code else "links" if links else "no_account"
    context = {"code": code, "players": links}
    letter = mail.build(f"accounts/mail/{template}", context, address, translation.get_language() or "")
    if has_had_enough or not is_welcome:
        background.submit(_deliver_in_background, letter, counted)
        return Sent.SECRETLY
    if not _deliver(letter, counted):
        raise mail.failure_page(request, address)
    return Sent.OPENLY


def doubts(request: HttpRequest, address: str) -> dict[str, object]:
    """Why a mail may not come, as far as that is the same for every address."""
    may_join, is_spent = may_sign_up(request), mail_budget.is_spent()
    return {
        "is_welcome": may_join and not is_spent,
        "no_new_addresses": may_join and is_spent and mail_budget.SPENT,
        "guests_welcome": guests_welcome(request),
        "command": Service.MAIL.fault() and signin_command(address, with_path=False),
    }


def _deliver(letter: EmailMultiAlternatives, counted: AskedMail) -> bool:
    went = mail.try_to_deliver(letter)
    if not went and Service.MAIL.fault():  # The site's own trouble uses up nobody's mails.
        counted.delete()
    return went


def _deliver_in_background(letter: EmailMultiAlternatives, counted: AskedMail) -> None:
    try:
        _deliver(letter, counted)
    except Exception:
        logger.exception("Could not send a sign-in mail")
    finally:
        connection.close()
