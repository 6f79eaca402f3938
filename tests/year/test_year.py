"""A year of a family's site on a laptop: asleep, off, at new addresses, and moved to a new computer."""

import logging
import os
import shutil

import certifi
import pytest

from games.models import Vacation
from tests.support.strict_smtp import StrictSmtpServer
from tests.year.computer import Computer
from tests.year.world import World

MET_EVERY_YEAR = {
    "turns played": 40,
    "turns played late": 10,
    "turns ignored": 2,
    "turns begun anew": 20,
    "links that died": 5,
    "let in by the admin": 2,
    "starts before the Wi-Fi": 2,
}


@pytest.fixture
def smtp(tmp_path_factory, monkeypatch):
    """One that wants a password, which is what a backup leaves out."""
    monkeypatch.setattr(logging.getLogger("mail.log"), "disabled", True)  # It warns of each sign-in.
    if not shutil.which("openssl"):
        pytest.skip("Install openssl (apt install openssl) to run this.")
    with StrictSmtpServer(tmp_path_factory.mktemp("smtp")) as server:
        monkeypatch.setenv("SSL_CERT_FILE", str(server.certificate))
        monkeypatch.setattr(certifi, "where", lambda: str(server.certificate))  # Its own is slow to read.
        yield server


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_a_year_of_a_laptop_loses_no_turn_and_changes_no_past_date(
    transactional_db, machine, changeable_settings, smtp, settings, monkeypatch, tmp_path_factory, capsys
):
    settings.TRASHED_ADDRESS_CHECK = True
    seed = int(os.environ.get("SIMULATION_SEED", 1))
    world = World(Computer(machine, monkeypatch), smtp, tmp_path_factory.mktemp("new-computer"), seed)
    world.run()

    printed = capsys.readouterr().out
    print(dict(world.counts, mails=len(smtp.messages)))
    assert "needs the mail password again" in printed
    assert "Subject:" not in printed
    assert (world.counts["handovers"], Vacation.objects.count()) == (1, 2)
    for case, least in MET_EVERY_YEAR.items():
        assert world.counts[case] >= least, f"Too few {case} to tell anything."
