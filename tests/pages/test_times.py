from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.template import Context, Template
from django.utils import timezone, translation

from accounts.zones import zone_choices
from games.story.times import moment_text, time_left_text

NOW = datetime(2027, 1, 1, tzinfo=UTC)


@pytest.fixture(autouse=True)
def _new_year(time_machine):
    time_machine.move_to(NOW, tick=False)


@pytest.mark.parametrize(
    ("moment", "zone", "text"),
    [
        ("2027-01-02T21:30Z", "Asia/Yerevan", "Sun 3 Jan, 01:30 (Yerevan time)"),
        ("2027-01-02T21:30Z", "UTC", "Sat 2 Jan, 21:30 (UTC)"),
        ("2026-06-01T12:00Z", "Europe/London", "Mon, 1 Jun 2026, 13:00 (London time)"),
        ("2027-03-28T00:59Z", "Europe/Berlin", "Sun 28 Mar, 01:59 (Berlin time)"),
        ("2027-03-28T01:00Z", "Europe/Berlin", "Sun 28 Mar, 03:00 (Berlin time)"),
        ("2027-10-31T00:30Z", "Europe/Berlin", "Sun 31 Oct, 02:30 (Berlin time, UTC+02:00)"),
        ("2027-10-31T01:30Z", "Europe/Berlin", "Sun 31 Oct, 02:30 (Berlin time, UTC+01:00)"),
    ],
)
def test_a_moment_is_told_in_a_named_zone(moment, zone, text):
    assert moment_text(datetime.fromisoformat(moment), ZoneInfo(zone)) == text


@pytest.mark.parametrize(
    ("language", "day", "city"),
    [("hy", "հնվ 1, ուր", "Երևան"), ("de", "Fr., 1. Jan.", "Eriwan"), ("ru", "пт, 1 янв.", "Ереван")],
)
def test_a_moment_is_told_in_the_readers_language(language, day, city):
    with translation.override(language):
        text = moment_text(NOW, ZoneInfo("Asia/Yerevan"))
    assert text.startswith(f"{day}, 04:00 (")
    assert city in text


def test_a_page_says_what_mail_says():
    zone = ZoneInfo("America/New_York")
    with timezone.override(zone):
        page = Template("{% load times %}{% moment now %}").render(Context({"now": NOW}))
    assert f">{moment_text(NOW, zone)}<" in page


@pytest.mark.parametrize(
    ("seconds", "text"),
    [
        (172_800, "2 days left"),
        (172_799, "47 h left"),
        (7200, "2 h left"),
        (7199, "119 min left"),
        (119, "119 s left"),
        (1, "1 s left"),
        (0, "Time is up"),
        (-500, "Time is up"),
    ],
)
def test_time_left_is_rounded_down(seconds, text):
    assert time_left_text(NOW + timedelta(seconds=seconds)) == text


@pytest.mark.parametrize(
    ("language", "labels"),
    [
        ("en", ["Armenia (Yerevan)", "Germany (Berlin)", "Singapore", "UTC"]),
        ("de", ["Armenien (Eriwan)", "Österreich (Wien)", "Polen (Warschau)"]),
        ("ru", ["Etc/GMT+3", "Армения (Ереван)", "Россия (Москва)"]),
    ],
)
def test_time_zones_are_listed_by_country_in_the_readers_language(language, labels):
    with translation.override(language):
        listed = [label for _zone, label in zone_choices("", "Etc/GMT+3", "Asia/Calcutta")]
    assert [label for label in listed if label in labels] == labels
