"""If the first test fails, run scripts/messages and translate what it lists."""

import re
import shutil
from pathlib import Path

import allauth
import django
import pytest
from django.conf import settings
from django.utils import translation

from tests.languages.catalogues import codes, forms, merged, path_of, problems, read
from trashed_site.library_texts import TEXTS

needs_gettext = pytest.mark.skipif(
    not shutil.which("xgettext"), reason="Install gettext to check catalogues."
)
HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'


@needs_gettext
@pytest.mark.parametrize("code", codes())
def test_every_text_of_the_source_is_translated(code):
    assert problems(path_of(code).read_text(encoding="utf-8")) == []
    assert problems(merged(code)) == []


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
    assert problems(merged("hy", root=tmp_path)) == ["obsolete: Draw", "untranslated: Shuffle"]


def test_the_libraries_still_word_their_texts_as_we_list_them():
    sources = [Path(django.__file__).parent / "conf", Path(allauth.__file__).parent]
    theirs = "".join(path_of("de", folder).read_text(encoding="utf-8") for folder in sources)
    assert [text for text in TEXTS if f'msgid "{text}"' not in theirs.replace('"\n"', "")] == []


def test_english_has_curly_apostrophes():
    catalogue = read(path_of("hy").read_text(encoding="utf-8"))
    texts = [text for message in catalogue if message.id for text in forms(message.id)]
    assert texts
    assert [text for text in texts if "'" in text] == []


def test_armenian_has_its_own_punctuation():
    catalogue = read(path_of("hy").read_text(encoding="utf-8"))
    translations = [text for message in catalogue if message.id for text in forms(message.string)]
    assert any(translations)
    assert [text for text in translations if re.search(r"[.:!?`“”]", text.replace("ntfy.sh", ""))] == []


def test_armenian_puts_no_ending_on_a_name():
    catalogue = path_of("hy").read_text(encoding="utf-8")
    assert re.findall(r"%\((?:name|host|victim|others|city)\)s(?:</bdi>)?-?[ա-և]+", catalogue) == []


@pytest.mark.parametrize("count", [0, 1, 2, 21])
def test_an_armenian_noun_stays_singular_after_a_numeral(count):
    with translation.override("hy"):
        wording = translation.ngettext("%(count)s card", "%(count)s cards", count)
    assert wording % {"count": count} == f"{count} քարտ"
