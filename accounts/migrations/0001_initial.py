import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import accounts.models.user


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                ("name", models.CharField(max_length=30, verbose_name="name")),
                ("email", models.EmailField(blank=True, max_length=254, null=True, unique=True)),
                ("is_guest", models.BooleanField(default=False)),
                ("is_staff", models.BooleanField(default=False)),
                ("is_active", models.BooleanField(default=True, help_text="Off while banned.")),
                ("date_joined", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "access_key",
                    models.CharField(
                        default=accounts.models.user.new_access_key, editable=False, max_length=32
                    ),
                ),
                ("language", models.CharField(blank=True, max_length=10)),
                ("language_chosen", models.BooleanField(default=False)),
                ("time_zone", models.CharField(blank=True, max_length=64)),
                ("mail_to", models.EmailField(blank=True, db_index=True, max_length=254)),
                ("mail_refused_at", models.DateTimeField(blank=True, null=True)),
                (
                    "mail_mode",
                    models.CharField(
                        choices=[
                            ("instant", "As it happens"),
                            ("digest", "Once a day"),
                            ("reminders", "Only reminders"),
                            ("none", "Never"),
                        ],
                        default="instant",
                        max_length=10,
                    ),
                ),
                ("digest_hour", models.PositiveSmallIntegerField(default=18)),
                ("quiet_from", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("quiet_until", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("has_push", models.BooleanField(default=False)),
                ("vacation_until", models.DateTimeField(blank=True, null=True)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("label", models.CharField(max_length=60)),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="api_tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "API token",
            },
        ),
        migrations.CreateModel(
            name="SiteSettings",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(default="Trashed", max_length=40)),
                (
                    "banner",
                    models.CharField(blank=True, help_text="Shown at the top of every page.", max_length=300),
                ),
                (
                    "open_signup",
                    models.BooleanField(
                        default=True,
                        help_text="If off, new members and new guests need an invite link.",
                        verbose_name="open sign-up",
                    ),
                ),
                ("guests", models.BooleanField(default=True, help_text="People can play with just a name.")),
                (
                    "open_tables",
                    models.BooleanField(default=False, help_text="A host can list a table for any member."),
                ),
            ],
            options={
                "verbose_name": "site settings",
                "verbose_name_plural": "site settings",
                "constraints": [models.CheckConstraint(condition=models.Q(("pk", 1)), name="one_site")],
            },
        ),
    ]
