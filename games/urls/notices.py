from django.urls import path

from games.views.notices import links, nudge, push, reminders

urlpatterns = [
    path("link/seat/<token>/", links.seat_link, name="seat_link"),
    path("link/stop/<token>/", links.unsubscribe, name="unsubscribe"),
    path("link/no-invitations/<token>/", links.refuse_invitations, name="refuse_invitations"),
    path("link/write-here/<token>/", links.confirm_guest_address, name="confirm_guest_address"),
    path("settings/reminders/", reminders.reminders, name="reminders"),
    path("settings/reminders/push/", push.push, name="push"),
    path("games/<game_id>/nudge/", nudge.nudge, name="nudge"),
    path("manifest.webmanifest", push.manifest, name="manifest"),
    path("service-worker.js", push.service_worker, name="service_worker"),
]
