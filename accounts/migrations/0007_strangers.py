import django.utils.timezone
from django.db import migrations, models


def forget_unchosen_sign_up(apps, schema_editor):
    """Sign-up was open by default. That stays only where the log shows that an operator turned it on."""
    log = apps.get_model("admin", "LogEntry").objects.filter(content_type__model="sitesettings")
    if not log.filter(change_message__icontains='"open sign-up"').exists():
        apps.get_model("accounts", "SiteSettings").objects.filter(open_signup=True).update(open_signup=None)


def open_unchosen_sign_up(apps, schema_editor):
    apps.get_model("accounts", "SiteSettings").objects.filter(open_signup=None).update(open_signup=True)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_key_of_a_wait"), ("admin", "0003_logentry_add_action_flag_choices")]

    operations = [
        migrations.CreateModel(
            name="AskedMail",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "mailbox",
                    models.CharField(
                        db_index=True, help_text="A keyed hash, for a sign-in mail.", max_length=64
                    ),
                ),
                ("to_new_address", models.BooleanField()),
                ("sent_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddField(
            model_name="sitesettings",
            name="new_address_mails",
            field=models.PositiveIntegerField(
                default=50,
                help_text="Sign-up codes, invitations and confirmations, for the whole site. Keep it well below what your mail provider allows, so that turn mail always has room.",
                verbose_name="mails a day to new addresses",
            ),
        ),
        migrations.AlterField(
            model_name="sitesettings",
            name="open_signup",
            field=models.BooleanField(blank=True, null=True, verbose_name="open sign-up"),
        ),
        migrations.RunPython(forget_unchosen_sign_up, open_unchosen_sign_up),
    ]
