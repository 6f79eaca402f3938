from datetime import UTC, datetime

import pytest

from tests.support.post import MoodySmtpServer, Post


@pytest.fixture
def clock(time_machine):
    """Time stands still at noon on a Monday until a test shifts it."""
    time_machine.move_to(datetime(2027, 1, 4, 12, tzinfo=UTC), tick=False)
    return time_machine


@pytest.fixture
def smtp(settings):
    server = MoodySmtpServer()
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    yield server
    server.stop()


@pytest.fixture
def post(db, smtp, clock):
    return Post(smtp, clock)
