from django.urls import include, path
from django.views.generic import RedirectView

soon = RedirectView.as_view(url="/")

urlpatterns = [
    path("accounts/", include("allauth.urls")),
    path("link/in/<token>", soon, name="one_time_sign_in"),
    path("link/me/<token>", soon, name="personal_sign_in"),
    path("link/admin/<key>", soon, name="first_admin"),
]
