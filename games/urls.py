from django.urls import path

from games.views import offline
from games.views.fairness import download_record, fair_shuffle
from games.views.history.my_record import my_record
from games.views.history.replay import replay
from games.views.lobby import arranging, join, my_games, new, sharing
from games.views.notices import from_mail, nudge, push, reminders
from games.views.pages import home, rules
from games.views.people import data, settings, switching, vacation
from games.views.recovery import asking, returning
from games.views.table import page, play

urlpatterns = [
    # The table
    path("games/<game_id>/play/", play.play, name="play"),
    path("games/<game_id>/", page.table_page, name="table"),
    path("games/<game_id>/react/", play.react, name="react"),
    path("games/<game_id>/seen/", play.seen, name="seen"),
    path("games/<game_id>/resign/", play.resign, name="resign"),
    path("games/<game_id>/rules/", page.house_rules, name="house_rules"),
    path("next/", page.next_game, name="next_game"),
    path("watch/<key>/", page.watch, name="watch"),
    # For anyone
    path("", home, name="home"),
    path("rules/", rules, name="rules"),
    # Finding and making tables
    path("games/", my_games.my_games, name="my_games"),
    path("new/", new.new_table, name="new_table"),
    path("new/estimate/", new.estimate, name="estimate"),
    path("play/", new.play_now, name="play_now"),
    path("join/<slug:invite>/my-seat/", asking.ask, name="ask_for_seat"),
    path("join/<path:invite>", join.join, name="join"),
    path("games/<game_id>/start/", arranging.start, name="start_game"),
    path("games/<game_id>/cancel/", arranging.cancel, name="cancel_table"),
    path("games/<game_id>/free-seat/", arranging.free_seat, name="free_seat"),
    path("games/<game_id>/add-bot/", arranging.add_bot, name="add_bot"),
    path("games/<game_id>/add-companion/", arranging.add_companion, name="add_companion"),
    path("games/<game_id>/invite/", arranging.invite, name="invite"),
    path("games/<game_id>/list/", arranging.list_table, name="list_table"),
    path("games/<game_id>/decline/", my_games.decline, name="decline"),
    path("games/<game_id>/rematch/", new.rematch, name="rematch"),
    path("games/<game_id>/invite-link/", sharing.invite_link, name="invite_link"),
    path("games/<game_id>/watch-link/", sharing.watch_link, name="watch_link"),
    path("open/", sharing.open_tables, name="open_tables"),
    # Getting a seat back
    path("games/<game_id>/my-seat/", asking.ask_at_game, name="ask_at_game"),
    path("my-seat/", asking.ask_without_a_link, name="ask_without_a_link"),
    path("link/ask/seat/<token>/", asking.ask_with_seat_link, name="ask_with_seat_link"),
    path("link/ask/player/<token>/", asking.ask_with_sign_in_link, name="ask_with_sign_in_link"),
    path("games/<game_id>/seat-request/", asking.answer, name="answer_seat_request"),
    path("accounts/guest-games/", returning.both_are_me, name="both_are_me"),
    # Looking back
    path("games/<game_id>/replay/", replay, name="replay"),
    path("record/", my_record, name="my_record"),
    path("games/<game_id>/fair-shuffle/", fair_shuffle, name="fair_shuffle"),
    path("games/<game_id>/record.json", download_record, name="download_record"),
    # A player's own account
    path("accounts/logout/", switching.sign_out, name="account_logout"),
    path("not-you/", switching.sign_out, name="not_you"),
    path("privacy/", data.privacy, name="privacy"),
    path("settings/", settings.overview, name="settings"),
    path("settings/name/", settings.change_name, name="change_name"),
    path("settings/vacation/", vacation.vacation, name="vacation"),
    path("settings/straight-to-choices/", play.straight_to_choices, name="straight_to_choices"),
    path("settings/my-data/", data.download, name="download_data"),
    path("settings/delete/", data.delete_account, name="delete_account"),
    # Notices and their links
    path("link/seat/<token>/", from_mail.seat_link, name="seat_link"),
    path("link/stop/<token>/", from_mail.unsubscribe, name="unsubscribe"),
    path("link/no-invitations/<token>/", from_mail.refuse_invitations, name="refuse_invitations"),
    path("link/write-here/<token>/", from_mail.confirm_guest_address, name="confirm_guest_address"),
    path("settings/reminders/", reminders.reminders, name="reminders"),
    path("settings/reminders/push/", push.push, name="push"),
    path("games/<game_id>/nudge/", nudge.nudge, name="nudge"),
    path("manifest.webmanifest", push.manifest, name="manifest"),
    path("service-worker.js", offline.service_worker, name="service_worker"),
    path("asleep/", offline.asleep, name="asleep"),
]
