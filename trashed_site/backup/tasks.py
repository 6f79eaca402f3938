import logging

from celery import shared_task

from .automatic import back_up_today
from .format import BackupError

logger = logging.getLogger(__name__)


@shared_task
def daily_backup() -> None:
    """Runs every hour, and does nothing once today's backup exists."""
    try:
        back_up_today()
    except BackupError as error:
        logger.error("Today's backup failed. %s", error)
