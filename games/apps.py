from django.apps import AppConfig
from django.db.models.signals import post_migrate


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.actions.moderation.group import make_moderators_group

        post_migrate.connect(make_moderators_group, sender=self)
