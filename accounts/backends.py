"""Django's sessions and allauth's backend, with the two reads of every page made cheap."""

from allauth.account.auth_backends import AuthenticationBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import rows
from accounts.models import User


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        for session in rows.select(Session, "WHERE session_key = %s", self.session_key):
            if session.expire_date > timezone.now():
                return session
        self._session_key = None
        return None


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        return next(iter(rows.select(User, "WHERE id = %s AND is_active", user_id)), None)
