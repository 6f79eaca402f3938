from django.urls import path

from .views import calling, card_code, meeting, players, settings, standings
from .views.new import add_list, new_club

urlpatterns = [
    path("clubs/new/", new_club, name="new_club"),
    path("clubs/<club_id>/", meeting.overview, name="club"),
    path("clubs/<club_id>/deal/", meeting.deal, name="club_deal"),
    path("clubs/<club_id>/start-clocks/", meeting.start_clocks, name="club_start_clocks"),
    path("clubs/<club_id>/end-round/", meeting.end_round, name="club_end_round"),
    path("clubs/<club_id>/latecomer/", meeting.seat_latecomer, name="club_seat_latecomer"),
    path("games/<game_id>/stand-in/", meeting.stand_in, name="stand_in"),
    path("clubs/<club_id>/players/", players.players, name="club_players"),
    path("clubs/<club_id>/players/add/", players.add, name="club_add_player"),
    path("clubs/<club_id>/players/list/", add_list, name="club_add_list"),
    path("clubs/<club_id>/players/rename/", players.rename, name="club_rename_player"),
    path("clubs/<club_id>/players/new-card/", players.new_card, name="club_new_card"),
    path("clubs/<club_id>/players/remove/", players.remove, name="club_remove_player"),
    path("clubs/<club_id>/cards/", players.cards, name="club_cards"),
    path("clubs/<club_id>/standings/", standings.standings, name="club_standings"),
    path("clubs/<club_id>/standings.csv", standings.download, name="club_standings_csv"),
    path("clubs/<club_id>/podium/", standings.podium, name="club_podium"),
    path("clubs/<club_id>/settings/", settings.club_settings, name="club_settings"),
    path("clubs/<club_id>/remove-co-host/", settings.remove_co_host, name="club_remove_co_host"),
    path("clubs/<club_id>/new-cards/", players.new_cards, name="club_new_cards"),
    path("clubs/<club_id>/new-link/", settings.replace_co_host_link, name="club_new_link"),
    path("clubs/<club_id>/delete/", settings.delete, name="club_delete"),
    path("link/club/<slug:key>/", settings.help_run, name="help_run_club"),
    path("card/", card_code.card_code, name="card_code"),
    path("card/table/", calling.call, name="club_call"),
]
