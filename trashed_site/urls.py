from django.urls import include, path

from games import admin

urlpatterns = [
    path("admin/", admin.site.urls),
    path("", include("accounts.urls")),
    path("", include("games.urls")),
    path("", include("games.api")),
]

handler400 = "trashed_site.web.refusals.bad_request"
handler500 = "trashed_site.web.refusals.server_error"
