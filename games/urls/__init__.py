from . import fairness, history, lobby, notices, pages, people, table

urlpatterns = [
    route for area in (table, pages, lobby, history, fairness, people, notices) for route in area.urlpatterns
]
