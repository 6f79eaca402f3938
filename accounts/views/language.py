from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.views import i18n
from django.views.decorators.http import require_POST

from accounts.decorators import current_user
from accounts.redirects import next_url


@require_POST
def set_language(request: HttpRequest) -> HttpResponse:
    """Remembers the choice in this browser, and for the player on all their devices."""
    language = request.POST.get("language", "")
    response = HttpResponseRedirect(next_url(request, "home"))
    if language in dict(settings.LANGUAGES):
        response.cookies = i18n.set_language(request).cookies
        if user := current_user(request):
            user.language, user.language_chosen = language, True
            user.save(update_fields=["language", "language_chosen"])
    return response
