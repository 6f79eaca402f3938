from celery import shared_task

from .actions import getting_back, sweep


@shared_task
def sweep_circles() -> None:
    getting_back.finish_handovers()
    sweep.sweep()
