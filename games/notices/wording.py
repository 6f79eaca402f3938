"""The sentences of notices, in the active language."""

from collections.abc import Collection, Iterator
from datetime import tzinfo

from babel.lists import format_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.names import for_strangers
from games.models import EndedBy, Game, Invitation, OnTimeout
from games.models.notice import ABOUT_A_TURN, NoticeKind
from games.queries.invitations import coming_along
from games.queries.table import Table, TableSeat
from games.story.cards import a_card
from games.story.result import result_text, stand_in_text
from games.story.sentences import Line
from games.story.terms import companions_text, stakes_text
from games.story.times import active_locale, moment_text


def headline(kind: str, table: Table, me: TableSeat) -> tuple[str, str, str]:
    """The subject, the heading and the button's label."""
    play, look = _("Play now"), _("See the table")
    match kind:
        case NoticeKind.TURN:
            words = _("Your turn against %(others)s"), _("Your turn, %(name)s!"), play
        case NoticeKind.REMINDER:
            words = _("Reminder: your game with %(others)s is waiting"), _("Still your move, %(name)s"), play
        case NoticeKind.NUDGE:
            words = _("A nudge from your game with %(others)s"), _("Knock, knock, %(name)s!"), play
        case NoticeKind.MISSED:
            words = _("Time ran out in your game with %(others)s"), _("We missed you, %(name)s"), look
        case NoticeKind.OVERDUE if table.mover == me:
            words = _("Time is up in your game with %(others)s"), _("Still your move, %(name)s"), play
        case NoticeKind.OVERDUE:
            words = _("Time is up in your game with %(others)s"), _("The table is waiting"), look
        case NoticeKind.STARTED:
            words = _("Your game with %(others)s has started"), _("The cards are dealt."), look
        case NoticeKind.WARNING:
            words = _("Your table closes soon"), _("Are you still playing, %(name)s?"), look
        case NoticeKind.SEAT_ASKED:
            words = _("Someone asks for their seat back"), _("Can you help, %(name)s?"), _("My games")
        case NoticeKind.HANDOVER:
            words = _("Someone was let in as you"), _("Was that you, %(name)s?"), _("Take my seats back")
        case NoticeKind.ENDED if table.is_cancelled:
            words = _("Your table was closed"), _("This table was closed"), look
        case NoticeKind.ENDED if table.keeps_cards_for(me.user_id) and table.ended_by != EndedBy.ABANDONED:
            subject = _("Your last cards are ready in your game with %(others)s")
            words = subject, _("Your last cards are ready"), _("Turn them over")
        case NoticeKind.ENDED:
            return _("Game over with %(others)s") % _names(table, me), result_text(table, me.index), look
        case _:
            raise ValueError(f"no headline for a notice of kind {kind}")
    names = _names(table, me)
    return words[0] % names, words[1] % names, words[2]


def reasons(kinds: Collection[str], table: Table, me: TableSeat) -> Iterator[Line]:
    """What the recap of the moves leaves unsaid."""
    if NoticeKind.MISSED in kinds and me.resigned:
        yield Line(_("Time ran out. At this table, that counts as resigning."), bad=True)
    if me.absent and not table.ended_by:
        yield Line(_("A bot keeps your seat warm. Open the table to take it back."), bad=True)
    if NoticeKind.NUDGE in kinds and (nudgers := [seat for seat in table.seats if seat.nudged_at]):
        nudger = max(nudgers, key=lambda seat: seat.nudged_at or table.created_at)
        yield Line(_("%(name)s is waiting for you.") % {"name": nudger.name})
    if NoticeKind.OVERDUE in kinds and table.mover == me:
        yield Line(_("Your time is up. You can still play, unless the others let a bot do it."), bad=True)
    elif NoticeKind.OVERDUE in kinds and table.mover:
        wording = _("Time is up for %(name)s. You can wait, or let a bot play that one turn.")
        yield Line(wording % {"name": table.mover.name})
    if NoticeKind.HANDOVER in kinds:
        yield from handover()
        return  # The rest is for whoever has the seat now.
    if NoticeKind.WARNING in kinds:
        yield Line(_("Nobody has played at this table for a long time."))
    for seat in table.seats if NoticeKind.SEAT_ASKED in kinds else ():
        if seat.asked_back:
            wording = _("Someone asks to play as %(name)s again. Answer on “My games”.")
            yield Line(wording % {"name": seat.name})
    if NoticeKind.ENDED in kinds and not table.keeps_cards_for(me.user_id) and (note := stand_in_text(table)):
        yield Line(note)
    if table.is_cancelled:
        if table.ended_by_operator:
            yield Line(result_text(table, me.index))
        yield Line(_("The cards were never dealt."))
    elif table.keeps_cards_for(me.user_id):
        return
    elif table.ended_by == EndedBy.FORFEIT and not me.resigned:
        yield Line(_("Everyone else has left the game."))
    elif table.mover and NoticeKind.STARTED in kinds and table.mover != me:
        yield Line(_("%(name)s is to play. We’ll tell you when you’re up.") % {"name": table.mover.name})
    elif table.mover == me and table.version == 0:
        yield Line(_("The game has started, and you go first."))


def for_companion(subject: str, me: TableSeat) -> str:
    """A parent gets a child's notices, and must see at once whose they are."""
    return _("For %(name)s: %(subject)s") % {"name": me.name, "subject": subject}


def handover() -> list[Line]:
    return [
        Line(_("Someone was let in as you on another device, at the tables you share with one player.")),
        Line(_("If it wasn’t you, you have three days to undo it with the button."), bad=True),
        Line(_("If it was you, open this message there and press the same button, to keep reminders.")),
    ]


def handover_without_a_sign_in() -> list[Line]:
    """For a chat that may be shared, where the button can sign nobody in."""
    return [
        Line(_("If it wasn’t you, open the site in your usual browser within three days to undo it.")),
        Line(_("If it was you, open Reminders on that device, and paste this chat’s address again.")),
    ]


def cards_are_ready(kind: str, table: Table, me: TableSeat) -> Iterator[Line]:
    """In place of the recap, which would spoil them."""
    if table.ended_by == EndedBy.ABANDONED:  # The cards decided nothing, so they promise no ending.
        return
    if kind in (NoticeKind.STARTED, NoticeKind.TURN) and not (me.turned_to or me.misses):
        yield Line(_("The game has started."))
    if me.misses and table.mover:
        yield Line(_("Time ran out, so your turn was played for you."), bad=True)
    if table.mover == me:
        yield Line(_("Turn your cards over, and then you have a choice to make."))
    elif table.mover:
        yield Line(_("Your cards are ready for you to turn over."))
    else:
        yield Line(_("Turn them over, to see how your game ends."))


def next_step(table: Table, me: TableSeat) -> Iterator[Line]:
    if table.view and table.view.hand:
        if me.standing_order and not table.play_ahead:
            wording = _("We played for you until you got %(a_card)s. Now you choose.")
        else:
            wording = _("You are holding %(a_card)s.")
        yield Line(wording % {"a_card": a_card(table.view.hand)})
    elif table.view and table.view.discard and any(str(move) == "take" for move in table.view.legal):
        yield Line(_("You can take %(a_card)s from the discards.") % {"a_card": a_card(table.view.discard)})


def deadline(kind: str, table: Table, zone: tzinfo) -> str:
    if kind == NoticeKind.WARNING and table.abandoned_at:
        wording, moment = _("Unless someone plays, it closes on %(moment)s."), table.abandoned_at
    elif kind not in ABOUT_A_TURN or table.deadline is None:
        return ""
    elif table.on_timeout == OnTimeout.FORFEIT:
        wording, moment = _("Play by %(moment)s, or you are out of the game."), table.deadline
    elif table.on_timeout == OnTimeout.ASK:
        wording, moment = _("Play by %(moment)s, or the others may let a bot play for you."), table.deadline
    else:
        wording, moment = _("Play by %(moment)s, or we’ll play for you."), table.deadline
    return wording % {"moment": moment_text(moment, zone)}


def invitation(table: Table, invitation: Invitation) -> tuple[str, str, str, list[Line]]:
    """The subject, the heading, the button's label and the lines."""
    is_rematch = invitation.game.rematch_of_id is not None
    wording = _("%(name)s wants a rematch!") if is_rematch else _("%(name)s invites you to play Trashed")
    name = invitation.sender.name
    title = wording % {"name": for_strangers(name) if invitation.address else name}
    rounds = table.rules.rounds_to_win
    length = ngettext(
        "The first to win %(count)s round wins the game.",
        "The first to win %(count)s rounds wins the game.",
        rounds,
    )
    lines = [Line(length % {"count": rounds})]
    if companions := coming_along(invitation, table, invitation.game.invitations.all()):
        lines.append(Line(companions_text(companions)))
    if stakes := stakes_text(table):
        lines.append(Line(stakes, bad=True))
    if invitation.user_id is None:
        lines.insert(0, Line(_("Trashed is a card game for ages 7 and up. You play in your browser.")))
    return title, title, _("Join the game"), lines


def seat_freed(game: Game) -> tuple[str, str, str, list[Line]]:
    """The same for someone who is no longer at the table, and so learns nothing more of it."""
    title = _("The host freed your seat")
    line = _("You are no longer at the table of %(name)s. If that was a mistake, ask for the invite again.")
    return title, title, _("My games"), [Line(line % {"name": game.host or _("Former player")})]


def last_cards_first() -> Line:
    """For a rematch's invitation to someone who has yet to see how the game ended."""
    return Line(_("Your last cards are ready. Turn them over first, to see how your game ends."), bad=True)


def company(table: Table, me: TableSeat) -> str:
    """Words that tell one game from another in a mail about several."""
    words = _("With %(others)s") % _names(table, me) if len(table.seats) > 1 else ""
    return for_companion(words, me) if me.is_companion else words


def _names(table: Table, me: TableSeat) -> dict[str, str]:
    rivals = [seat for seat in table.seats if seat != me]
    others = [seat.name for seat in [seat for seat in rivals if seat.user_id != me.user_id] or rivals]
    return {"name": me.name, "others": format_list(others, locale=active_locale())}
