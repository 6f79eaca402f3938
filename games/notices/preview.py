from django.utils import translation

from games.models import Notice

from .items import item_of, language_of
from .letter import letter_of


def preview(notice: Notice) -> str:
    """The subject and text that it would have by the table as it is now, without any link that opens it."""
    with translation.override(language_of(notice)):
        letter = letter_of([item_of([notice])], with_links=False)
    return f"{letter.subject}\n\n{letter.body}"
