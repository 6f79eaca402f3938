from django.urls import include, path

from .views import arriving, getting_back, page, settings

in_a_circle = [
    path("", page.circle_page, name="circle"),
    path("deal/", page.deal, name="deal_circle"),
    path("table/", page.invite_to_table, name="circle_table"),
    path("settings/", settings.settings, name="circle_settings"),
    path("child/", settings.child, name="add_child"),
    path("child/<int:member_id>/", settings.child, name="change_child"),
    path("sit-out/", settings.sit_out, name="sit_out"),
    path("back/", settings.be_back, name="be_back"),
    path("leave/", settings.leave, name="leave_circle"),
    # For the organiser
    path("pause/", settings.pause, name="pause_circle"),
    path("new-link/", settings.replace_link, name="replace_circle_link"),
    path("remove/", settings.remove, name="remove_member"),
    path("hand-on/", settings.hand_on, name="hand_circle_on"),
    path("delete/", settings.delete, name="delete_circle"),
    # Getting back in
    path("my-place/", getting_back.ask, name="ask_in_circle"),
    path("request/", getting_back.answer, name="answer_circle_request"),
]

urlpatterns = [
    path("circles/new/", arriving.new_circle, name="new_circle"),
    path("circles/<slug:circle_id>/", include(in_a_circle)),
    path("link/circle/<invite>/", arriving.link, name="circle_link"),
    # A chat may have taken the full stop after the link for a part of it, or dropped its slash.
    path("link/circle/<path:invite>", arriving.link),
    path("games/<game_id>/next-game/", page.next_game, name="next_dealt_game"),
    path("games/<game_id>/keep-playing/", page.keep_playing, name="keep_playing"),
]
