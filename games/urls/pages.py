from django.urls import path

from games.views.placeholder import placeholder

urlpatterns = [
    path("", placeholder, name="home"),
    path("rules/", placeholder, name="rules"),
]
