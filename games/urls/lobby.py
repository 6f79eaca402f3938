from django.urls import path

from games.views.placeholder import placeholder

urlpatterns = [
    path("games/", placeholder, name="my_games"),
    path("new/", placeholder, name="new_table"),
    path("play/", placeholder, name="play_now"),
    path("join/<invite>", placeholder, name="join"),
    path("games/<game_id>/rematch/", placeholder, name="rematch"),
    path("games/<game_id>/watch-link/", placeholder, name="watch_link"),
    path("open/", placeholder, name="open_tables"),
    path("clubs/new/", placeholder, name="new_club"),
]
