import pytest

from accounts import mail
from tests.accounts.steps import set_site


@pytest.mark.parametrize("template", ["address_changed", "code", "links", "no_account", "wait"])
def test_mail_about_an_account_names_the_site_in_its_subject(db, template):
    set_site(name="Zoë & <Ben>")
    assert "Zoë & <Ben>" in mail.build(f"accounts/mail/{template}", {}, "ani@example.com", "en").subject
