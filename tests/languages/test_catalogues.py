"""If the first test fails, run scripts/messages and translate what it lists."""

import re
import shutil
from pathlib import Path

import allauth
import django
import pytest
from django.conf import settings
from django.utils import translation

from tests.languages.catalogues import codes, forms, merged, path_of, problems, read, translations
from trashed_site.library_texts import TEXTS

needs_gettext = pytest.mark.skipif(
    not shutil.which("xgettext"), reason="Install gettext to check catalogues."
)
NAME = r"%\((?:name|names|host|victim|others|city)\)s(?:</bdi>)?"
NAME_WITH_AN_ENDING = NAME + r"[-’]?\w"
FORBIDDEN = {
    "hy": [r"(?<!ntfy)[.:!?`“”]"],  # It has punctuation of its own.
    "ru": [NAME + r" (?:не |уже )?\w+[аеиыяё]л(?:а|ся|ась)?\b", r"\w\([а-я]{1,3}\)"],  # A gender, or both.
    "es": [r"\w\([a-z]{1,2}\)", r"[oa]/[oa]\b", r"¡Bienvenid"],
    "de": [r"\w[*:_]in(?:nen)?\b", r"\b(?:er/sie|sein/ihr)"],
}
HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'


@needs_gettext
def test_every_text_of_the_source_is_translated():
    for code, text in merged(codes()).items():
        assert problems(path_of(code).read_text(encoding="utf-8")) == [], code
        assert problems(text) == [], code


def test_every_language_on_offer_has_a_catalogue():
    assert sorted(["en", *codes()]) == sorted(dict(settings.LANGUAGES))


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ('msgid "Draw"\nmsgstr ""', "untranslated"),
        ('msgid "card"\nmsgid_plural "cards"\nmsgstr[0] "քարտ"\nmsgstr[1] ""', "untranslated"),
        ('#, fuzzy\nmsgid "Draw"\nmsgstr "Քաշել"', "fuzzy"),
        ('#~ msgid "Draw"\n#~ msgstr "Քաշել"', "obsolete"),
        ('msgid "Hi %(name)s"\nmsgstr "Բարև"', "placeholders differ"),
        ('msgid "Hi %(name)s"\nmsgstr "Բարև %(name)"', "placeholders differ"),
        ('msgid "Hi %(name)s"\nmsgstr "Բարև %(name)s 5%"', "placeholders differ"),
        ('msgid "<b>Hi</b>"\nmsgstr "<b>Բարև<b>"', "markup differs"),
        ('msgid "Hi"\nmsgstr "\\"Բարև\\""', "markup differs"),
        ('msgctxt "printed on a card"\nmsgid "Trashed"\nmsgstr "Աղբամանիկ"', "too long"),
        ('msgid "Draw a card now"\nmsgstr "Draw a card now"', "left in English"),
    ],
)
def test_the_check_names_each_kind_of_fault(entry, fault):
    assert [problem.partition(":")[0] for problem in problems(HEADER + entry)] == [fault]


@needs_gettext
def test_the_check_sees_a_text_that_was_added_or_removed(tmp_path):
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates/page.html").write_text('{% translate "Shuffle" %}')
    path_of("hy", tmp_path).parent.mkdir(parents=True)
    path_of("hy", tmp_path).write_text(HEADER + 'msgid "Draw"\nmsgstr "Քաշել"\n', encoding="utf-8")
    assert problems(merged(["hy"], root=tmp_path)["hy"]) == ["obsolete: Draw", "untranslated: Shuffle"]


def test_the_libraries_still_word_their_texts_as_we_list_them():
    sources = [Path(django.__file__).parent / "conf", Path(allauth.__file__).parent]
    theirs = "".join(path_of("de", folder).read_text(encoding="utf-8") for folder in sources)
    assert [text for text in TEXTS if f'msgid "{text}"' not in theirs.replace('"\n"', "")] == []


def test_english_has_curly_apostrophes():
    catalogue = read(path_of("hy").read_text(encoding="utf-8"))
    texts = [text for message in catalogue if message.id for text in forms(message.id)]
    assert texts
    assert [text for text in texts if "'" in text] == []


def test_no_translation_breaks_its_glossarys_rules(language):
    texts = translations(path_of(language))
    assert any(texts)
    rules = [NAME_WITH_AN_ENDING, *FORBIDDEN.get(language, [])]
    assert [text for text in texts for rule in rules if re.search(rule, text)] == []


@pytest.mark.parametrize(
    ("code", "cards"),
    [
        ("hy", ["1 քարտ", "2 քարտ", "21 քարտ"]),
        ("ru", ["0 карт", "1 карта", "2 карты", "5 карт", "11 карт", "21 карта", "22 карты", "112 карт"]),
        ("de", ["0 Karten", "1 Karte", "21 Karten"]),
        ("es", ["0 cartas", "1 carta", "21 cartas"]),
    ],
)
def test_a_noun_agrees_with_its_numeral(code, cards):
    with translation.override(code):
        for text in cards:
            count = int(text.split()[0])
            assert translation.ngettext("%(count)s card", "%(count)s cards", count) % {"count": count} == text
