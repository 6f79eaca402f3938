from django.urls import include, path

from accounts.views import moved
from trashed_site import admin

# Routes are tried in order, so those of moves come first.
urlpatterns = [
    path("", include("games.api")),
    path("", include("games.urls")),
    path("", include("games.circles.urls")),
    path("", include("games.clubs.urls")),
    path("", include("accounts.urls")),
    path("moved/", moved.leave, name="moved"),
    path("link/moved/<slug:token>", moved.arrive, name="carried_sign_in"),
    path("admin/", admin.site.urls),
]

handler400 = "trashed_site.server.refusals.bad_request"
handler500 = "trashed_site.server.refusals.server_error"
