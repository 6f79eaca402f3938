"""`{% load release %}`: which release drew a page, and where to ask which one runs now."""

from django import template

from trashed_site import release

register = template.Library()


@register.simple_tag
def release_name() -> str:
    return release.name()


@register.simple_tag
def release_url() -> str:
    return release.PATH
