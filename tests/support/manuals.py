"""What each release's manual showed, from its manual.toml, and what today's shows beyond them."""

import re
import tomllib

from tests.support.docs import DOCS
from tests.support.environment import ROOT

RELEASES = ROOT / "tests/backup/releases"
MANUALS = [tomllib.loads(path.read_text(encoding="utf-8")) for path in sorted(RELEASES.glob("*/manual.toml"))]


def pinned(kind):
    """The entries of all releases. Those of a table are pairs."""
    found = [manual[kind] for manual in MANUALS if kind in manual]
    assert found, kind
    return [
        entry for entries in found for entry in (entries.items() if isinstance(entries, dict) else entries)
    ]


def not_yet_pinned(docs=DOCS):
    """The commands, flags, settings and calls on users' pages that no release lists."""
    pages = [page for page in sorted(docs.rglob("*.md")) if page.parent.name != "contributors"]
    text = "\n".join(page.read_text(encoding="utf-8") for page in pages)
    shown = flags_of(re.findall(r"(?:`|^ *|\$[ (]|/bin/)trashed ([a-z]+[^`#\n]*)", text, re.MULTILINE))
    shown |= set(
        re.findall(r"^\| `([A-Z]+_[A-Z_]+|(?:GET|POST|PUT|PATCH|DELETE) /\S*)` \|", text, re.MULTILINE)
    )
    known = flags_of(pinned("commands")) | {name for name, _ in pinned("settings") + pinned("calls")}
    return sorted(shown - known)


def flags_of(commands):
    return {
        f"trashed {command.split()[0]} {flag}".strip()
        for command in commands
        for flag in ["", *re.findall(r"--(?!help)[a-z-]+", command)]
    }
