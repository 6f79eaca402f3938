import pytest

from tests.launcher.steps import Browser, make_zip


@pytest.fixture(scope="session")
def download(tmp_path_factory):
    return make_zip(tmp_path_factory.mktemp("download"))


@pytest.fixture
def browser(tmp_path):
    browser = Browser(tmp_path)
    with browser.http:
        yield browser
