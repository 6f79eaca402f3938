from celery import shared_task

from .actions import sweep


@shared_task
def sweep_circles() -> None:
    sweep.sweep()
