from django.apps import apps as installed
from django.apps.registry import Apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

from games.queries.roles import MODERATORS

# No form in the admin edits these models: "change" is the right to use the actions on their pages.
MODERATORS_RIGHTS = [
    *("view_game", "change_game", "view_seat", "view_move"),
    *("view_user", "change_user"),
    *("view_circle", "change_circle"),
    *("view_notice", "change_notice"),
]


def make_moderators_group(apps: Apps | None = None, **details: object) -> None:
    """Give the moderators' group exactly the rights of this release. Runs after every `migrate`."""
    if apps and not (apps.all_models["games"] and apps.all_models["accounts"]):
        return  # Migrated backwards, to before there were tables.
    for label in ("accounts", "games"):
        create_permissions(installed.get_app_config(label), verbosity=0)
    group, _ = Group.objects.get_or_create(name=MODERATORS)
    group.permissions.set(Permission.objects.filter(codename__in=MODERATORS_RIGHTS))
