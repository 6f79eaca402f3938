from importlib import import_module

from django.apps import AppConfig, apps
from django.db.models.signals import post_delete, post_migrate

from trashed_site.database.scrubbing import note_deletion


class SiteConfig(AppConfig):
    name = "trashed_site"

    def ready(self) -> None:
        from trashed_site.changelog import note_first_release

        import_module("trashed_site.celery")
        post_migrate.connect(note_first_release, sender=apps.get_app_config("accounts"))
        for has_a_name in ("accounts.User", "games.Circle", "games.Club"):
            post_delete.connect(note_deletion, sender=has_a_name)
