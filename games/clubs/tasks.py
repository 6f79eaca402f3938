from celery import shared_task

from .actions import erasing


@shared_task
def erase_closed_clubs() -> None:
    """Finish the deletions that were too long for a request, or were interrupted."""
    erasing.erase_closed_clubs()
