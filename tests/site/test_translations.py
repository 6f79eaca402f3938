import gettext
import os

from trashed_site.translations import compile_stale

CATALOG = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\nmsgid "Draw"\nmsgstr "{}"\n'


def test_a_changed_catalog_is_compiled_again(tmp_path):
    source = tmp_path / "hy/LC_MESSAGES/django.po"
    source.parent.mkdir(parents=True)
    compiled = source.with_suffix(".mo")
    for word in ("Քաշել", "Վերցնել"):
        source.write_text(CATALOG.format(word), encoding="utf-8")
        compile_stale(tmp_path)
        with compiled.open("rb") as catalog:
            assert gettext.GNUTranslations(catalog).gettext("Draw") == word
        os.utime(compiled, (0, 0))
