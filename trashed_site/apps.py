from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "trashed_site"

    def ready(self) -> None:
        import_module("trashed_site.celery")
