"""The language of a link.

One that was made for somebody speaks theirs, in whichever browser it opens. One that is passed around speaks
each reader's own, and only its preview in a chat is in the sender's.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from accounts.cookies import keep

LINKS_LANGUAGE = "LINKS_LANGUAGE"


def with_language(link: str, language: str | None) -> str:
    return f"{link}?lang={language}" if language else link


def with_my_preview(link: str) -> str:
    language = translation.get_language()
    return link if language == settings.LANGUAGE_CODE else f"{link}?from={language}"


def preview_of(request: HttpRequest, link: str) -> dict[str, str]:
    """A chat's robot fetches the preview, in English or in no language."""
    for name in ("lang", "from"):
        if (language := request.GET.get(name, "")) in dict(settings.LANGUAGES):
            return {"language": language, "url": f"{link}?{name}={language}"}
    return {"language": request.LANGUAGE_CODE, "url": link}


def browser_has_chosen(request: HttpRequest) -> bool:
    return settings.LANGUAGE_COOKIE_NAME in request.COOKIES


def speak(request: HttpRequest, language: str) -> None:
    """Answer in this language from now on, unless the visitor is signed in or has chosen one."""
    is_news = language in dict(settings.LANGUAGES) and language != request.LANGUAGE_CODE
    if is_news and not (request.user.is_authenticated or browser_has_chosen(request)):
        translation.activate(language)
        request.LANGUAGE_CODE = request.META[LINKS_LANGUAGE] = language


def keep_speaking(request: HttpRequest, response: HttpResponse) -> None:
    if LINKS_LANGUAGE in request.META:
        keep(response, settings.LANGUAGE_COOKIE_NAME, request.META[LINKS_LANGUAGE])
