import pytest
from django.test import Client

from accounts.guests import create_guest


@pytest.fixture
def gus(db):
    return create_guest("Gus")


@pytest.fixture
def device():
    """`device(user)` is another browser, signed in as `user`."""

    def signed_in(user):
        client = Client()
        client.force_login(user)
        return client

    return signed_in
