"""A pupil's name, card and privacy are for their club's host to look after, so most pages are closed."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from accounts.decorators import current_user
from accounts.models import User
from games.queries.pupils import NOT_FOR_PUPILS

SEEN_EVERY = timedelta(minutes=2)

# The names of routes. Any other, a new one too, refuses a pupil.
OPEN_TO_PUPILS = {
    # Reading
    *("home", "rules", "privacy", "manifest", "service_worker", "asleep"),
    # At a table
    *("table", "play", "straight_to_choices", "react", "seen", "resign", "nudge", "watch"),
    *("house_rules", "replay", "fair_shuffle", "download_record"),
    # Finding a table. The actions seat a pupil only in the club, or with bots.
    *("my_games", "club_call", "next_game", "play_now", "join", "rematch", "decline"),
    *("start_game", "add_bot", "free_seat", "cancel_table"),
    # Their own
    *("settings", "set_language", "my_record", "download_data", "personal_link"),
    # Getting a seat back
    *("ask_for_seat", "ask_at_game", "ask_with_seat_link", "ask_with_sign_in_link", "ask_without_a_link"),
    "answer_seat_request",
    # Devices are shared, so somebody else may sign in, or open a link of their own.
    *("account_logout", "not_you", "card_code", "account_login", "account_request_login_code"),
    *("account_confirm_login_code", "choose_player", "mfa_authenticate", "account_inactive"),
    *("email_sign_in_link", "one_time_sign_in", "personal_sign_in", "home_screen", "first_admin"),
    *("moved", "carried_sign_in", "cancel_wait", "admin:index", "admin:login"),
    *("seat_link", "unsubscribe", "refuse_invitations", "confirm_guest_address"),
}


class PupilsMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        user = current_user(request)
        if not (user and user.is_pupil):
            return None
        _note_seen(user)
        if request.resolver_match and request.resolver_match.view_name in OPEN_TO_PUPILS:
            return None
        return render(request, "clubs/not_for_pupils.html", {"why": NOT_FOR_PUPILS}, status=403)


def _note_seen(pupil: User) -> None:
    """For the dots that show a host who is in."""
    now = timezone.now()
    if pupil.seen_at is None or abs(now - pupil.seen_at) > SEEN_EVERY:
        User.objects.filter(pk=pupil.pk).update(seen_at=now)
