"""What a chat message says. Its words are those of the notice's mail, where they hold in a chat."""

from dataclasses import dataclass, replace

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.models.notice import ABOUT_A_TURN, NoticeKind
from games.notices import links, wording
from games.notices.items import Item

# Discord takes 2,000 characters with their escapes, and ntfy 4,096 bytes.
LONGEST_NEWS = 600


@dataclass(frozen=True, slots=True)
class Message:
    """What is sent to a chat. All of it is plain text."""

    title: str
    text: str
    button: str = ""
    url: str = ""
    is_urgent: bool = False
    id: str = ""  # The same when the message is repeated.


def message_of(item: Item, *, may_be_shared: bool) -> Message:
    notice = item.notice
    assert notice.user
    if may_be_shared and notice.kind == NoticeKind.HANDOVER:
        item = replace(item, lines=wording.handover_without_a_sign_in(), button=_("My games"))
    news = Truncator(" ".join(line.text for line in item.lines)).chars(LONGEST_NEWS)
    heading = "" if item.heading == item.subject else item.heading
    return Message(
        # A family may share one chat, so the title says who is meant.
        title=f"{notice.user.name} · {item.subject}",
        text="\n".join(filter(None, [heading, news, item.deadline])),
        button=item.button,
        url=_harmless_link(item) if may_be_shared else links.button_link(notice),
        is_urgent=notice.kind in ABOUT_A_TURN,
        id=notice.message_id,
    )


def _harmless_link(item: Item) -> str:
    """A link that lets nobody in: no seat pass, no invite and no sign-in."""
    notice = item.notice
    if notice.member and notice.kind not in (NoticeKind.INVITATION, NoticeKind.HANDOVER):
        return links.absolute("circle", notice.topic)
    if notice.seat is None or notice.kind in (NoticeKind.SEAT_ASKED, NoticeKind.HANDOVER):
        return links.absolute("my_games")
    return links.absolute("table", notice.topic)
