"""Django's templates, with names and codes marked so that a browser's translator leaves them as they are.

A name stands in <bdi>, and a code in <code> or <kbd>. Each gets translate="no" here, so that no page can
forget it, nor any catalogue. In a plain sentence a name is wrapped by `accounts.names.as_is`, and becomes a
<bdi> here. Users' text is escaped by then, so it cannot pass for a tag.
"""

import re
from typing import Any

from django import template
from django.http import HttpRequest
from django.template.backends import django as backend
from django.utils.safestring import SafeString

from accounts.names import NAME_END, NAME_START, as_is

UNMARKED = re.compile(r"<(?:bdi|code|kbd)\b(?! translate=)")
WRAPPED = re.compile(f"{NAME_START}([^{NAME_START}{NAME_END}<>]*){NAME_END}")
TAKES_NO_TAGS = re.compile("<(?:bdi|title|option|textarea)")

register = template.Library()


@register.filter(name="as_is")
def as_is_filter(text: object, name: str = "") -> str:
    """Keep a value from the translator, or with an argument, that name wherever the text has it."""
    return str(text).replace(name, as_is(name)) if name else as_is(str(text))


class Templates(backend.DjangoTemplates):
    def get_template(self, template_name: str) -> backend.Template:
        found = super().get_template(template_name)
        return Page(found.template, self) if template_name.endswith(".html") else found


class Page(backend.Template):
    def render(self, context: Any = None, request: HttpRequest | None = None) -> SafeString:
        return SafeString(UNMARKED.sub(r'\g<0> translate="no"', _with_bdi(super().render(context, request))))


def _with_bdi(html: str) -> str:
    """Put each wrapped name in <bdi>. A title or an option is marked whole, and an attribute cannot be."""
    parts = WRAPPED.split(html)
    is_in_tag = is_plain = False
    for index in range(1, len(parts), 2):
        before = parts[index - 1]
        if (start := before.rfind("<")) >= 0:
            plain = TAKES_NO_TAGS.match(before, start)
            is_in_tag, is_plain = True, bool(plain)
            if plain and plain[0] in ("<title", "<option"):
                parts[index - 1] = f'{before[: plain.end()]} translate="no"{before[plain.end() :]}'
        is_in_tag = is_in_tag and before.rfind(">") <= start
        if not (is_in_tag or is_plain):
            parts[index] = f"<bdi>{parts[index]}</bdi>"
    return "".join(parts)
