"""What is new: on the front page after an upgrade, and the whole changelog on a page of its own."""

from django.contrib.admin import AdminSite
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.safestring import SafeString

from trashed_site import changelog
from trashed_site.changelog import Release


def whats_new(site: AdminSite, request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        if not request.user.is_superuser:
            raise PermissionDenied
        changelog.mark_read(request.POST.get("read", ""))
        return redirect("admin:index")
    context = {"title": "What is new", "news": drawn(changelog.RELEASES)}
    return TemplateResponse(request, "admin/whats_new.html", site.each_context(request) | context)


def drawn(news: list[Release]) -> list[tuple[str, SafeString]]:
    return [(release.version, _html(release.notes)) for release in news]


def _html(notes: str) -> SafeString:
    from markdown_it import MarkdownIt  # Most runs of the site never need it.

    markdown = MarkdownIt("js-default")  # This preset escapes HTML.
    # Links lead into the manual, which the site does not serve. Their words stay.
    for rule in ("link_open", "link_close"):
        markdown.add_render_rule(rule, lambda *details: "")
    return SafeString(markdown.render(notes))
