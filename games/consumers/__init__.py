from django.urls import path

from .lists import ClubConsumer, MyGamesConsumer
from .table import TableConsumer

websocket_urlpatterns = [
    path("games/socket", MyGamesConsumer.as_asgi()),
    path("games/<slug:game_id>/socket", TableConsumer.as_asgi()),
    path("clubs/<slug:club_id>/socket", ClubConsumer.as_asgi()),
]
