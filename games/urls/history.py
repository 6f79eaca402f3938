from django.urls import path

from games.views.history.my_record import my_record
from games.views.history.replay import replay

urlpatterns = [
    path("games/<game_id>/replay/", replay, name="replay"),
    path("record/", my_record, name="my_record"),
]
