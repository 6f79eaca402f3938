"""Short ways to a circle. Nobody is told of what these do."""

from games.engine.rules import Rules
from games.models import Circle, Member


def make_circle(organiser, *others, name="The Hakobyans", **fields):
    """A circle that has dealt nothing yet. Its people joined in the order given."""
    circle = Circle.objects.create(name=name, **{"rules": Rules().to_json()} | fields)
    for user in (organiser, *others):
        circle.members.create(user=user, is_organiser=user is organiser)
    return circle


def make_child(circle, parent, name="Lilit", face="rabbit"):
    return circle.members.create(user=parent, is_child=True, child_name=name, child_face=face)


def member_of(circle, user):
    return Member.objects.get(circle=circle, user=user, is_child=False)
