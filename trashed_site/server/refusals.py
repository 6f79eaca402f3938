"""Answers that need no database: a request that is too large or too slow, an outage, and a bug."""

import sys
import time

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from games.clubs.views.list_paths import takes_a_list
from trashed_site.database.outage import OUTAGE_ERRORS

RETRY_SECONDS = "5"


class LastOutage:
    """When a request last found the database away, by `time.monotonic`."""

    seen_at = 0.0


def refusal(path: str, status: int, code: str, detail: str) -> HttpResponse:
    if path.startswith(("/api/", "/healthz")):
        response: HttpResponse = JsonResponse({"error": code, "detail": detail}, status=status)
    else:
        response = HttpResponse(
            render_to_string(f"{status}.html", {"is_a_list": takes_a_list(path)}), status=status
        )
    response["Content-Length"] = len(response.content)
    return response


def too_large(path: str) -> HttpResponse:
    kilobytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024
    return refusal(path, 413, "too_large", f"A request can hold at most {kilobytes} KB.")


def too_slow() -> HttpResponse:
    """Never a page: a browser whose request stalls has lost its connection, and would not get it."""
    error = {"error": "too_slow", "detail": "The request took too long to arrive."}
    return JsonResponse(error, status=408, headers={"Connection": "close"})


def unavailable(path: str) -> HttpResponse:
    response = refusal(path, 503, "unavailable", "The database is away or full. Try again in a moment.")
    response["Retry-After"] = RETRY_SECONDS
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return too_large(request.path)
    return refusal(request.path, 400, "malformed", "The request could not be read.")


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's handler for an exception from any view or middleware."""
    if isinstance(sys.exception(), OUTAGE_ERRORS):
        LastOutage.seen_at = time.monotonic()
        return unavailable(request.path)
    return refusal(request.path, 500, "server_error", "Something went wrong on our side.")
