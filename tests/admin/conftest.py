import pytest
from django.test import Client

from tests.support.games import start_game
from tests.support.staff import make_admin, make_moderator


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def olga(db):
    return make_admin("Olga")


@pytest.fixture
def mo(db):
    return make_moderator("Mo")


@pytest.fixture
def as_admin(olga):
    return signed_in(olga)


@pytest.fixture
def as_moderator(mo):
    return signed_in(mo)


@pytest.fixture
def game(ani, ben):
    return start_game(ani, ben)
