from django.urls import path

from games.views.placeholder import placeholder

urlpatterns = [
    path("games/<game_id>/replay/", placeholder, name="replay"),
    path("record/", placeholder, name="my_record"),
]
