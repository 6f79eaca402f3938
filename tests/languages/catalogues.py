"""Merges the source's texts into a catalogue, and finds what is wrong with one. Needs GNU gettext."""

import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from babel.messages.pofile import read_po
from django.utils.translation import to_language, to_locale

ROOT = Path(__file__).resolve().parents[2]
SOURCES = ["accounts", "games", "templates", "trashed_site"]
DATES = re.compile(r'^"(POT-Creation|PO-Revision)-Date: .*\n', re.MULTILINE)
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?.?|\{\w*\}")
MARKUP = re.compile(r"<[^>]*>?|&#?\w+;|\"")  # A straight quote would end the attribute that a text is in.
MOST_LETTERS = {"printed on a card": 8}


def codes():
    return sorted(to_language(path.parts[-3]) for path in ROOT.glob("locale/*/LC_MESSAGES/django.po"))


def path_of(code, root=ROOT):
    return root / "locale" / to_locale(code) / "LC_MESSAGES" / "django.po"


def merged(languages, *, keep_obsolete=True, root=ROOT):
    """Each catalogue's text once it is in step with the source. The work is done in a copy."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        (copy / "locale").mkdir()
        for name in [*SOURCES, "locale"]:
            if (root / name).is_dir():
                skipped = shutil.ignore_patterns("__pycache__", "migrations")
                shutil.copytree(root / name, copy / name, ignore=skipped, dirs_exist_ok=True)
        options = ["--no-location", "--no-wrap", "--verbosity", "0"]
        options += [f"--locale={to_locale(code)}" for code in languages]
        options += [] if keep_obsolete else ["--no-obsolete"]
        # With the site's settings, makemessages would write to the real catalogue.
        environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
        command = [sys.executable, "-P", "-m", "django", "makemessages", *options]
        subprocess.run(command, cwd=copy, env=environment, check=True)
        return {code: DATES.sub("", path_of(code, copy).read_text(encoding="utf-8")) for code in languages}


def read(text):
    return read_po(io.StringIO(text), abort_invalid=True)


def forms(value):
    return [value] if isinstance(value, str) else list(value)


def translations(path):
    catalogue = read(path.read_text(encoding="utf-8"))
    return [text for message in catalogue if message.id for text in forms(message.string)]


def problems(text):
    catalogue = read(text)
    found = [("obsolete", message) for message in catalogue.obsolete.values()]
    found += [(fault, message) for message in catalogue if message.id and (fault := _fault(message))]
    return [f"{fault}: {forms(message.id)[0]}" for fault, message in found]


def _fault(message):
    english, wordings = forms(message.id)[-1], forms(message.string)
    if not all(map(str.strip, wordings)):
        return "untranslated"
    if message.fuzzy:
        return "fuzzy"
    for translation in wordings:
        if set(PLACEHOLDER.findall(translation)) != set(PLACEHOLDER.findall(english)):
            return "placeholders differ"
        if sorted(MARKUP.findall(translation)) != sorted(MARKUP.findall(english)):
            return "markup differs"
        if len(translation) > MOST_LETTERS.get(message.context, len(translation)):
            return "too long"
        if translation == english and len(re.findall(r"[a-z]{2,}", PLACEHOLDER.sub("", english))) > 2:
            return "left in English"
    return None
