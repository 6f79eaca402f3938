from django.urls import path

from games.views.lobby import arranging, clubs, join, my_games, new, rematch, seat_requests, sharing

urlpatterns = [
    path("games/", my_games.my_games, name="my_games"),
    path("new/", new.new_table, name="new_table"),
    path("new/estimate/", new.estimate, name="estimate"),
    path("play/", new.play_now, name="play_now"),
    path("join/<slug:invite>/my-seat/", seat_requests.ask, name="ask_for_seat"),
    path("join/<path:invite>", join.join, name="join"),
    path("games/<game_id>/start/", arranging.start, name="start_game"),
    path("games/<game_id>/cancel/", arranging.cancel, name="cancel_table"),
    path("games/<game_id>/free-seat/", arranging.free_seat, name="free_seat"),
    path("games/<game_id>/add-bot/", arranging.add_bot, name="add_bot"),
    path("games/<game_id>/add-companion/", arranging.add_companion, name="add_companion"),
    path("games/<game_id>/invite/", arranging.invite, name="invite"),
    path("games/<game_id>/list/", arranging.list_table, name="list_table"),
    path("games/<game_id>/decline/", my_games.decline, name="decline"),
    path("games/<game_id>/seat-request/", seat_requests.answer, name="answer_seat_request"),
    path("games/<game_id>/rematch/", rematch.rematch, name="rematch"),
    path("games/<game_id>/watch-link/", sharing.watch_link, name="watch_link"),
    path("games/<game_id>/stand-in/", clubs.stand_in, name="stand_in"),
    path("open/", sharing.open_tables, name="open_tables"),
    path("clubs/new/", clubs.new_club, name="new_club"),
    path("clubs/<club_id>/", clubs.club, name="club"),
    path("clubs/<club_id>/cards/", clubs.cards, name="club_cards"),
]
