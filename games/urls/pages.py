from django.urls import path

from games.views.pages.front import home
from games.views.pages.rules import rules

urlpatterns = [
    path("", home, name="home"),
    path("rules/", rules, name="rules"),
]
