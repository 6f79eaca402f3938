from celery import shared_task

from . import scrubbing


@shared_task
def scrub() -> None:
    scrubbing.scrub()
