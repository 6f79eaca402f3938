"""A circle's pages have no English in them for somebody who reads another language."""

from django.urls import reverse

from tests.circles.deals import begin, finish_all, later, quiet_circle
from tests.circles.steps import guests, link_of
from tests.languages.test_pages import english_at
from tests.support.circles import make_child


def test_a_circles_pages(language, db, clock):
    organiser, member = guests("Անի", "Արամ")
    circle = quiet_circle(organiser, member, name="Մենք")
    make_child(circle, member, "Լիլիթ")
    routes = ("circle", "circle_settings", "add_child", "ask_in_circle")
    pages = [reverse(route, args=[circle.id]) for route in routes]
    pages += [f"{pages[0]}?welcome", link_of(circle), reverse("new_circle")]
    for user in (organiser, member):
        assert english_at(language, pages, user) == {}
    begin(circle)
    for days in (31, 1):
        finish_all(circle)
        later(clock, days=days)
    circle.members.filter(user=member).update(rests=True)
    for user in (organiser, member, None):
        assert english_at(language, pages, user) == {}
