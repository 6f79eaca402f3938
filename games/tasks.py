"""Celery's way in. Each task finds its work in the database, and may run twice or never without harm."""

from celery import shared_task
from django.core.management import call_command

from games.actions import notices, people, reminders, waiting
from games.actions import sweep as clocks
from games.chat.polling import keep_polling
from games.models.notice import Channel
from games.notices.sending import send_due


@shared_task
def sweep() -> None:
    clocks.enforce_deadlines()


@shared_task
def sweep_notices() -> None:
    waiting.end_if_all_works()  # Here, as it may have to wait for the mail server.
    send_due(Channel.MAIL)


@shared_task
def sweep_pushes() -> None:
    send_due(Channel.PUSH)


@shared_task
def sweep_chats() -> None:
    keep_polling()
    send_due(Channel.CHAT)


@shared_task
def tidy() -> None:
    notices.warn_idle_tables()
    notices.clear_away_notices()
    reminders.recount_push()
    people.clear_away_guests()
    call_command("clearsessions")
