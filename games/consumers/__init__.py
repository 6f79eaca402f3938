from .lists import ClubConsumer, MyGamesConsumer
from .table import TableConsumer

websocket_urlpatterns = [
    MyGamesConsumer.route("games/socket"),
    TableConsumer.route("games/<slug:game_id>/socket"),
    ClubConsumer.route("clubs/<slug:club_id>/socket"),
]
