from accounts.models.user import User, new_access_key

# Holds a browser's seat passes and watch keys. Devices are shared, so signing in or out empties it.
PASSES_COOKIE = "seat_passes"


def revoke_everything(user: User) -> None:
    """Ends every session, link, seat pass and push subscription, and deletes the API tokens.

    To keep the current session, call Django's `update_session_auth_hash` afterwards.
    """
    user.access_key, user.has_push = new_access_key(), False
    user.save(update_fields=["access_key", "has_push"])
    user.api_tokens.all().delete()
