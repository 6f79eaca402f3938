from django.urls import path

from games.views.fairness import download_record, fair_shuffle

urlpatterns = [
    path("games/<game_id>/fair-shuffle/", fair_shuffle, name="fair_shuffle"),
    path("games/<game_id>/record.json", download_record, name="download_record"),
]
