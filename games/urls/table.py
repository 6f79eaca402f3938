from django.urls import path

from games.views.placeholder import placeholder

urlpatterns = [
    path("games/<game_id>/", placeholder, name="table"),
    path("games/<game_id>/resign/", placeholder, name="resign"),
    path("games/<game_id>/log/", placeholder, name="log"),
    path("next/", placeholder, name="next_game"),
    path("watch/<key>/", placeholder, name="watch"),
]
