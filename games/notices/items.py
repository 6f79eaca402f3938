"""What a message says about one game, for mail and push alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC

from django.conf import settings

from games.models import Pulse
from games.models.notice import ABOUT_A_TURN, Notice, NoticeKind
from games.queries.table import Table, seats_of
from games.queries.turning import unturned_games
from games.story.recap import recap_of
from games.story.sentences import Line

from . import wording

WITHOUT_RECAP = (NoticeKind.STARTED, NoticeKind.WARNING, NoticeKind.SEAT_ASKED, NoticeKind.HANDOVER)


@dataclass(frozen=True, slots=True)
class Item:
    notice: Notice  # The one that leads.
    table: Table
    subject: str
    heading: str
    lines: list[Line]
    deadline: str
    button: str
    company: str = ""

    @property
    def is_turn(self) -> bool:
        return self.notice.kind == NoticeKind.TURN

    def urgency(self) -> tuple[bool, float]:
        deadline = self.table.deadline
        return self.notice.kind not in ABOUT_A_TURN, deadline.timestamp() if deadline else float("inf")


def item_of(notices: Sequence[Notice]) -> Item:
    """What a message says about one game, from one player's notices, in the active language."""
    lead = min(notices, key=lambda notice: NoticeKind.values.index(notice.kind))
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
    lines = [*wording.reasons(kinds, table, me)]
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


def language_of(notice: Notice) -> str:
    """Someone without an account is written to in the language that the sender chose, or else speaks."""
    if notice.invitation and notice.invitation.language and not notice.user:
        return notice.invitation.language
    reader = notice.user or (notice.invitation and notice.invitation.sender)
    return (reader.language if reader else "") or settings.LANGUAGE_CODE
