"""What a message says about one game or one piece of a circle's news, for every courier alike."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC

from django.conf import settings
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.models import Pulse
from games.models.notice import ABOUT_A_TURN, Notice, NoticeKind
from games.queries.table import Table, seats_of
from games.queries.turning import unturned_games
from games.story.recap import recap_of
from games.story.sentences import Line

from . import circle_wording, wording

WITHOUT_RECAP = (NoticeKind.STARTED, NoticeKind.WARNING, NoticeKind.SEAT_ASKED, NoticeKind.HANDOVER)
LONGEST_NEWS_BEFORE_MORE = 200


@dataclass(frozen=True, slots=True)
class Item:
    notice: Notice  # The one that leads.
    table: Table | None  # A circle's own news has none.
    subject: str
    heading: str
    lines: list[Line]
    deadline: str
    button: str
    company: str = ""

    @property
    def is_turn(self) -> bool:
        return self.notice.kind == NoticeKind.TURN

    def urgency(self) -> tuple[int, float]:
        """Turns come first, then other games, then a circle's news."""
        if self.table is None:
            return 2, NoticeKind.values.index(self.notice.kind)
        deadline = self.table.deadline
        return self.notice.kind not in ABOUT_A_TURN, deadline.timestamp() if deadline else float("inf")


def item_of(notices: Sequence[Notice]) -> Item:
    """What a message says about one game, from one player's notices, in the active language."""
    lead = min(notices, key=lambda notice: NoticeKind.values.index(notice.kind))
    if lead.member:
        title, button, lines = circle_wording.news(notices, lead.member)
        return Item(lead, None, title, title, lines, "", button)
    assert lead.game
    table = Table.of(lead.game, seats_of(lead.game))
    user = lead.user
    if lead.invitation:
        subject, heading, button, lines = wording.invitation(table, lead.invitation)
        if user and lead.game.rematch_of_id in unturned_games(user.pk):
            lines.insert(0, wording.last_cards_first())
        return Item(lead, table, subject, heading, lines, "", button)
    if lead.seat is None:
        subject, heading, button, lines = wording.seat_freed(lead.game)
        return Item(lead, table, subject, heading, lines, "", button)
    me, kinds = table.seats[lead.seat.index], {notice.kind for notice in notices}
    subject, heading, button = wording.headline(lead.kind, table, me)
    if me.is_companion:
        subject = wording.for_companion(subject, me)
    lines = [circle_wording.dealt(lead.dealt_by)] if lead.dealt_by else []
    lines += wording.reasons(kinds, table, me)
    if table.keeps_cards_for(me.user_id):
        lines += wording.cards_are_ready(lead.kind, table, me)
    else:
        if table.view and lead.kind not in WITHOUT_RECAP:
            lines += [line for line in recap_of(table, me.index) if line.text != heading]
        if lead.kind in ABOUT_A_TURN:
            lines += wording.next_step(table, me)
    zone = user.zone if user else UTC
    deadline = "" if Pulse.load().clocks_paused else wording.deadline(lead.kind, table, zone)
    return Item(lead, table, subject, heading, lines, deadline, button, wording.company(table, me))


def as_one(items: Sequence[Item]) -> Item:
    """For a push or a chat, with its one title and link: the first in brief, and a line of each other."""
    first, *others = items
    if not others:
        return first
    news = Truncator(" ".join(line.text for line in first.lines)).chars(LONGEST_NEWS_BEFORE_MORE)
    more = [
        item.lines[0] if item.notice.month else Line(_("Also: %(news)s.") % {"news": item.subject})
        for item in others
    ]
    return replace(first, lines=[Line(news), *more])


def language_of(notice: Notice) -> str:
    """Someone without an account is written to in the language that the sender chose, or else speaks."""
    if notice.invitation and notice.invitation.language and not notice.user:
        return notice.invitation.language
    reader = notice.user or (notice.invitation and notice.invitation.sender)
    return (reader.language if reader else "") or settings.LANGUAGE_CODE
