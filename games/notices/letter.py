"""One mail, from what there is to say about one or more games."""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import mail
from games.models.notice import NoticeKind

from . import links
from .boards import boards_of
from .items import Item, language_of

# Mail programs clip a long mail, and would take the last buttons with it.
MOST_GAMES_DRAWN = 3
MOST_GAMES_TOLD = 20
HIDDEN_LINK = "[link]"


def letter_of(items: Sequence[Item], *, with_links: bool = True) -> EmailMultiAlternatives:
    """`items` has the most urgent first. Those past the first few are only counted."""
    notice = items[0].notice
    games = [item for item in items if item.table]
    told = [*games[:MOST_GAMES_TOLD], *(item for item in items if item.table is None)]
    unsubscribe = links.unsubscribe_link(notice) if with_links else HIDDEN_LINK
    context = {
        "title": subject_of(items),
        "parts": [
            {
                "item": item,
                "url": links.button_link(item.notice) if with_links else HIDDEN_LINK,
                "boards": boards_of(item.table, item.notice.seat.index)
                if item.table
                and item.notice.seat
                and len(games) <= MOST_GAMES_DRAWN
                and not item.table.keeps_cards_for(item.notice.seat.user_id)
                else [],
            }
            for item in told
        ],
        "more_games": len(games[MOST_GAMES_TOLD:]),
        "my_games_url": links.absolute("my_games"),
        "is_invitation": notice.kind == NoticeKind.INVITATION,
        "choices_url": links.absolute("reminders"),
        "unsubscribe_url": unsubscribe,
    }
    letter = mail.build("mail/notice", context, notice.address, language_of(notice))
    host = urlsplit(settings.SITE_URL).hostname or ""
    domain = "localhost" if ":" in host else host
    letter.extra_headers |= {
        "Message-ID": f"<{notice.message_id}@{domain}>",
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    if len(games) == 1:
        thread = f"<game.{notice.game_id}@{domain}>"
        letter.extra_headers |= {"In-Reply-To": thread, "References": thread}
    return letter


def subject_of(items: Sequence[Item]) -> str:
    """A mail's subject.

    People filter on the words "your turn", so a turn mail's subject has them and no other does.
    """
    items = [item for item in items if item.table] or items[:1]  # A circle's news only comes along.
    turns = [item for item in items if item.is_turn]
    if len(turns) > 1:
        wording = ngettext("Your turn in %(count)s game", "Your turn in %(count)s games", len(turns))
        return wording % {"count": len(turns)}
    if not turns and len(items) > 1:
        wording = ngettext("News from %(count)s game", "News from %(count)s games", len(items))
        return wording % {"count": len(items)}
    subject = (turns or items)[0].subject
    # A name may hold those words, or look to a mail program like encoded text.
    if "=?" in subject or (not turns and re.search(r"your\s+turn", subject, re.IGNORECASE)):
        return _("Your turn at Trashed") if turns else _("News from Trashed")
    return subject
