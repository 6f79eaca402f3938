from django.urls import path

from games.views.placeholder import placeholder

urlpatterns = [
    path("games/<game_id>/fair-shuffle/", placeholder, name="fair_shuffle"),
    path("games/<game_id>/record.json", placeholder, name="download_record"),
]
