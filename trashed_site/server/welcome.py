"""What `serve` says when it is ready."""

import io
import sys

import segno
from django.conf import settings

from accounts.first_admin import claim_link


def welcome(*, listening: str, for_other_devices: bool) -> str:
    lines = [f"Trashed is running at {settings.SITE_URL}"]
    if for_other_devices:
        lines += [
            "Phones on the same network can open that address, or scan this:",
            qr_code(settings.SITE_URL),
        ]
    elif f"http://{listening}" != settings.SITE_URL:
        lines.append(f"It listens on {listening}.")
    else:
        lines.append("Only this computer can open it. For phones on your network, add --host 0.0.0.0")
    if link := claim_link():
        lines.append(f"To become its admin, open this link (it works once, until you stop the site): {link}")
    if settings.MAIL_IS_PRINTED:
        lines.append(
            "No mail server is set (EMAIL_URL), so mail is printed here, sign-in codes too, and nobody gets "
            "reminders. Guests can play with just a name. The admin's Set-up page takes a mailbox."
        )
    return "\n".join([*lines, f"Its data is in {settings.DATA_DIR}", "Press Ctrl-C to stop."])


def qr_code(url: str) -> str:
    drawing = io.StringIO()
    # The compact drawing needs block characters; the large one is made of colours.
    segno.make_qr(url).terminal(drawing, border=2, compact="utf" in sys.stdout.encoding.lower())
    return drawing.getvalue().rstrip("\n")
