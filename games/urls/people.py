from django.urls import path

from games.views.people import data, settings, switching, vacation

urlpatterns = [
    path("accounts/logout/", switching.sign_out, name="account_logout"),
    path("accounts/guest-games/", switching.adopt, name="adopt"),
    path("not-you/", switching.sign_out, name="not_you"),
    path("privacy/", data.privacy, name="privacy"),
    path("settings/", settings.overview, name="settings"),
    path("settings/name/", settings.change_name, name="change_name"),
    path("settings/vacation/", vacation.vacation, name="vacation"),
    path("settings/my-data/", data.download, name="download_data"),
    path("settings/delete/", data.delete_account, name="delete_account"),
]
