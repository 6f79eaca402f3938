from django.http import HttpRequest
from ninja.security import HttpBearer

from accounts.models import User
from accounts.tokens import user_for_token


class ApiRequest(HttpRequest):
    auth: User


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        return user_for_token(token)


def user_for_header(authorization: str) -> User | None:
    scheme, _, token = authorization.partition(" ")
    return user_for_token(token) if scheme.lower() == "bearer" else None
