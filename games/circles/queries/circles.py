"""Finding a circle, and what a player is in it."""

from django.utils.translation import gettext as _

from games.errors import NotFound
from games.models import Circle


def no_such_circle() -> NotFound:
    return NotFound(_("There is no such circle, or it isn’t yours to see."))


def circle_by_id(circle_id: str, *, lock: bool = False) -> Circle:
    circles = Circle.objects.select_for_update(no_key=True) if lock else Circle.objects.all()
    is_an_id = circle_id.isascii() and circle_id.isalnum()  # A database would choke on some text.
    if is_an_id and (circle := circles.filter(pk=circle_id).first()):
        return circle
    raise no_such_circle()
