from django.urls import path

from games.views.placeholder import placeholder

urlpatterns = [
    path("settings/", placeholder, name="settings"),
    path("language/", placeholder, name="set_language"),
    path("settings/personal-link/", placeholder, name="personal_link"),
    path("privacy/", placeholder, name="privacy"),
    path("settings/vacation/", placeholder, name="vacation"),
    path("sign-in-link/", placeholder, name="email_sign_in_link"),
    path("not-you/", placeholder, name="not_you"),
]
