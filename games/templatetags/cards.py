"""`{% load cards %}`: cards, avatars, QR codes and times.

A move draws some fifty cards, so their markup is cached by language instead of coming from a template.
"""

import json
from collections.abc import Iterable
from datetime import datetime
from functools import cache
from urllib.parse import urljoin

import segno
from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation import gettext as _

from games.engine.cards import Card
from games.story import times
from games.story.sentences import Named

register = template.Library()

SPECIAL_NAMES = {
    Card.WILD: pgettext_lazy("printed on a card", "Wild"),
    Card.STOP: pgettext_lazy("printed on a card", "Stop"),
    Card.TRASHED: pgettext_lazy("printed on a card", "Trashed"),
}


@register.simple_tag
def card(face: str | int | None = None, slot: int | None = None, extra: str = "") -> SafeString:
    """One card, face down if `face` is None. `extra` adds classes, such as "ringed"."""
    return _card(face, slot, extra, get_language())


@register.simple_tag
def layout(cards: Iterable[str | None], ringed: int | None = None) -> SafeString:
    """A player's slots in rows of five, with an optional ring around one."""
    language = get_language()
    slots = "".join(
        _card(face, slot, "ringed" if slot == ringed else "", language) for slot, face in enumerate(cards, 1)
    )
    return mark_safe(f'<span class="layout">{slots}</span>')


@cache
def _card(written: str | int | None, slot: int | None, extra: str, language: str) -> SafeString:
    face = Card(str(written)) if written else None
    if face is None:
        kind, name = "back", _("face down")
        printed = format_html("<b>{}</b>", slot) if slot else ""
    else:
        kind, name = "special" if face in SPECIAL_NAMES else "", str(SPECIAL_NAMES.get(face, face))
        corner = format_html("<i>{}</i>", slot) if slot and kind else ""
        printed = format_html("{}<b>{}</b>", corner, name)
    return format_html(
        '<span class="{}"{}{} role="img" aria-label="{}">{}</span>',
        " ".join(filter(None, ["card", kind, extra])),
        format_html(' data-card="{}"', face) if face else "",
        format_html(' data-slot="{}"', slot) if slot else "",
        _("Slot %(slot)s: %(card)s") % {"slot": slot, "card": name} if slot else name,
        printed,
    )


@register.simple_tag
def avatar(person: Named) -> SafeString:
    """An initial, coloured by the seat's `index` if there is one. Put the name beside it."""
    initial = next((letter for letter in person.name if letter.isalnum()), person.name[:1])
    index = getattr(person, "index", None)
    colour = f" seat-{index}" if isinstance(index, int) else ""
    return format_html('<span class="avatar{}" aria-hidden="true">{}</span>', colour, initial.upper()[:1])


@register.simple_tag
def qr_code(url: str) -> SafeString:
    drawing = segno.make(url, micro=False).svg_inline(omitsize=True, svgclass="qr", lineclass=None, border=4)
    label = format_html('<svg role="img" aria-label="{}"', _("QR code of the link"))
    return mark_safe(drawing.replace("<svg", label, 1))


@register.simple_tag
def moment(when: datetime) -> SafeString:
    text = times.moment_text(when, timezone.get_current_timezone())
    return format_html('<time datetime="{}">{}</time>', when.isoformat(timespec="seconds"), text)


@register.simple_tag
def day(when: datetime) -> SafeString:
    text = times.day_text(when, timezone.get_current_timezone())
    return format_html('<time datetime="{}">{}</time>', when.isoformat(timespec="seconds"), text)


@register.simple_tag
def time_left(deadline: datetime) -> SafeString:
    return format_html(
        '<time datetime="{}" data-time-left>{}</time>',
        deadline.isoformat(timespec="milliseconds"),
        times.time_left_text(deadline),
    )


@register.simple_tag
def clock_json() -> str:
    """What site.js needs to keep `time_left` ticking on a device whose own clock is wrong."""
    return json.dumps({"now": timezone.now().isoformat(), **times.short_time_wordings()}, ensure_ascii=False)


@register.simple_tag
def absolute_static(path: str) -> str:
    return urljoin(settings.SITE_URL, static(path))
