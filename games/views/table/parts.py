"""Pieces of the fragment that few moves change. Django's templates are slow, so each is drawn once."""

from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language


def part(template: str, **context: Hashable) -> SafeString:
    """The template sees only `context`, so nothing else can make it stale or carry over between readers."""
    return _drawn(template, get_language(), **context)


@lru_cache(maxsize=4096)
def _drawn(template: str, language: str, **context: Hashable) -> SafeString:
    return render_to_string(f"table/parts/{template}.html", context)
