"""The drawings that stand for players. Each is static/art/faces/VALUE.svg."""

import secrets
from collections.abc import Iterable

from django.db import models
from django.utils.translation import gettext_lazy as _

MAX_FACE_LENGTH = 12
BOT_FACE, FORMER_FACE = "bot", "former"  # Nobody can pick these.


class Face(models.TextChoices):
    FOX = "fox", _("Fox")
    CAT = "cat", _("Cat")
    DOG = "dog", _("Dog")
    BEAR = "bear", _("Bear")
    PANDA = "panda", _("Panda")
    RABBIT = "rabbit", _("Rabbit")
    MOUSE = "mouse", _("Mouse")
    PIG = "pig", _("Pig")
    COW = "cow", _("Cow")
    SHEEP = "sheep", _("Sheep")
    LION = "lion", _("Lion")
    TIGER = "tiger", _("Tiger")
    MONKEY = "monkey", _("Monkey")
    KOALA = "koala", _("Koala")
    RACCOON = "raccoon", _("Raccoon")
    HEDGEHOG = "hedgehog", _("Hedgehog")
    OWL = "owl", _("Owl")
    PENGUIN = "penguin", _("Penguin")
    CHICK = "chick", _("Chick")
    FROG = "frog", _("Frog")
    TURTLE = "turtle", _("Turtle")
    WHALE = "whale", _("Whale")
    OCTOPUS = "octopus", _("Octopus")
    BEE = "bee", _("Bee")


def any_face(*unlike: Iterable[str]) -> str:
    """A face that is in none of the groups, as far as there are enough. The first group matters most."""
    free = set(Face.values)
    for taken in unlike:
        free = free.difference(taken) or free
    return secrets.choice(sorted(free))
