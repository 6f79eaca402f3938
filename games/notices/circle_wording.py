"""The sentences of a circle's own news, in the active language."""

from collections.abc import Sequence

from babel.lists import format_list
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Circle, Member
from games.models.notice import Notice, NoticeKind
from games.queries.circle_wins import champions_of
from games.story.sentences import Line
from games.story.times import active_locale, month_text

from . import wording


def news(notices: Sequence[Notice], member: Member) -> tuple[str, str, list[Line]]:
    """The title, the button's label and the lines, from notices of one kind and one circle."""
    notice, look = notices[0], _("See the circle")
    names = {"name": member.name, "circle": member.circle.name}
    match notice.kind:
        case NoticeKind.JOINED:
            joined = {one.member.pk: one.member.name for one in notices if one.member}
            names["names"] = format_list(list(joined.values()), locale=active_locale())
            title = _("New in “%(circle)s”: %(names)s")
            lines = [Line(_("The circle has grown. Welcome, %(names)s!") % names)]
            return title % names, look, lines
        case NoticeKind.RESTING:
            title = _("%(name)s, you are resting in “%(circle)s”")
            line = _("A game went by without you, so we deal you no more until you press “I’m back”.")
            return title % names, look, [Line(line)]
        case NoticeKind.ORGANISER:
            title = _("You now organise “%(circle)s”")
            line = _("You let people back in when they change phones, and can change the circle’s settings.")
            return title % names, look, [Line(line)]
        case NoticeKind.INVITATION:
            title = _("%(name)s invites you to the circle “%(circle)s”")
            line = _("A circle deals you a game whenever you are free, and keeps the score.")
            return title % names, _("Join the circle"), [Line(line)]
        case NoticeKind.SEAT_ASKED:
            # It names nobody, as a name that fits no member is a request for each of them.
            line = _("Someone on a new device asks to be let back into “%(circle)s”. Answer on its page.")
            return _("Someone asks for their seat back"), look, [Line(line % names)]
        case NoticeKind.HANDOVER:
            return _("Someone was let in as you"), _("Take my seats back"), wording.handover()
        case NoticeKind.CHAMPION:
            title, line = _crowning(notice, member.circle)
            return title, look, [Line(line)]
    raise ValueError(f"no words for a circle's notice of kind {notice.kind}")


def dealt(circle: Circle) -> Line:
    return Line(_("A new game in “%(circle)s”.") % {"circle": circle.name})


def _crowning(notice: Notice, circle: Circle) -> tuple[str, str]:
    assert notice.month
    assert notice.reader_id
    ids = champions_of(circle, notice.month, notice.reader_id)
    champions = [member.name for member in circle.members.filter(pk__in=ids).select_related("user")]
    names = {
        "circle": circle.name,
        "month": month_text(notice.month),
        "names": format_list(champions, locale=active_locale()),
    }
    line = ngettext(
        "%(month)s is over, and %(names)s wears the crown of “%(circle)s”!",
        "%(month)s is over, and %(names)s share the crown of “%(circle)s”!",
        len(champions),
    )
    return _("The crown goes to %(names)s") % names, capfirst(line % names)
