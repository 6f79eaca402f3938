"""Celery's way in. Each task takes ids, and may run twice or never without harm."""

from celery import shared_task

from games.actions import people
from games.actions import sweep as clocks


@shared_task(queue="clocks")
def sweep() -> None:
    for game_id in clocks.sweep():
        expire.delay(game_id)


@shared_task(queue="clocks")
def expire(game_id: str) -> None:
    clocks.expire(game_id=game_id)


@shared_task(queue="mail")
def sweep_notices() -> None:
    pass


@shared_task(queue="mail")
def tidy() -> None:
    people.clear_away_guests()
