from accounts.models.user import User, new_access_key


def revoke_everything(user: User) -> None:
    """Ends every session, sign-in link, personal link and seat pass, and deletes the API tokens.

    To keep the current session, call Django's `update_session_auth_hash` afterwards.
    """
    user.access_key = new_access_key()
    user.save(update_fields=["access_key"])
    user.api_tokens.all().delete()
