import argparse
import sys

from django.conf.locale import LANG_INFO

from tests.languages.catalogues import codes, merged, path_of, problems

parser = argparse.ArgumentParser("scripts/messages", description="Update the catalogues from the source.")
parser.add_argument("code", nargs="?", help="a language to start a catalogue for, such as de or pt-br")
code = parser.parse_args().code
if code and code not in LANG_INFO:
    parser.error(f"Django has no language with the code {code!r}.")

left = []
for language, text in merged([code] if code else codes(), keep_obsolete=False).items():
    path = path_of(language)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")
    left += [f"{language}: {problem}" for problem in problems(text)]
print("\n".join(left) or "Everything is translated.")
sys.exit(bool(left))
