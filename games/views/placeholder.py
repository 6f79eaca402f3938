from django.http import HttpRequest, HttpResponse


def placeholder(request: HttpRequest, **kwargs: str) -> HttpResponse:
    return HttpResponse(status=501)
