from django.urls import path

from games.views.placeholder import placeholder

urlpatterns = [
    path("link/seat/<token>/", placeholder, name="seat_link"),
    path("settings/reminders/", placeholder, name="reminders"),
    path("games/<game_id>/nudge/", placeholder, name="nudge"),
    path("manifest.webmanifest", placeholder, name="manifest"),
    path("service-worker.js", placeholder, name="service_worker"),
]
