from django.urls import path

from games.views.table import house_rules, log, page, play, resign

urlpatterns = [
    path("games/<game_id>/play/", play.play, name="play"),
    path("games/<game_id>/", page.table_page, name="table"),
    path("games/<game_id>/standing-order/", play.standing_order, name="standing_order"),
    path("games/<game_id>/react/", play.react, name="react"),
    path("games/<game_id>/seen/", play.seen, name="seen"),
    path("games/<game_id>/recap/", page.recap_script, name="recap"),
    path("games/<game_id>/resign/", resign.resign, name="resign"),
    path("games/<game_id>/log/", log.log, name="log"),
    path("games/<game_id>/rules/", house_rules.house_rules, name="house_rules"),
    path("next/", page.next_game, name="next_game"),
    path("watch/<key>/", page.watch, name="watch"),
]
