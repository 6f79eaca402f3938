from base64 import urlsafe_b64encode
from datetime import timedelta
from hmac import digest

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.db import migrations
from django.utils import timezone


def delete_unfinished_sign_ups(apps, schema_editor):
    """Release 0.1.0 made a guest for each sign-up, and left it behind if the code never came back."""
    apps.get_model("accounts", "User").objects.filter(
        is_guest=True,
        card_code="",
        last_login=None,
        mail_to="",
        seats=None,
        hosted_games=None,
        handovers=None,
        date_joined__lt=timezone.now() - timedelta(hours=1),
    ).delete()


def note_push_key(apps, schema_editor):
    """Release 0.1.0 did not note the key that a browser subscribed with. It derived it like this."""
    secret = int.from_bytes(digest(settings.SECRET_KEY.encode(), b"trashed web push", "sha256"))
    public = ec.derive_private_key(secret, ec.SECP256R1()).public_key()
    site_key = urlsafe_b64encode(public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))
    unnoted = apps.get_model("games", "PushSubscription").objects.filter(site_key="")
    unnoted.update(site_key=site_key.rstrip(b"=").decode())


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_key_of_a_wait"), ("games", "0013_watch_the_clock_and_the_way_in")]

    operations = [
        migrations.RunPython(delete_unfinished_sign_ups, migrations.RunPython.noop),
        migrations.RunPython(note_push_key, migrations.RunPython.noop),
    ]
