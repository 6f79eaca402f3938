from . import fairness, history, lobby, notices, pages, people, table

urlpatterns = [
    route for area in (pages, lobby, table, history, fairness, people, notices) for route in area.urlpatterns
]
