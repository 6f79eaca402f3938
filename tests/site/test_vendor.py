from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# To upgrade one, change its version in package.json, run `npm install`, and copy its files again.
SOURCES = {
    "idiomorph.min.js": "idiomorph/dist/idiomorph.min.js",
    "LICENSE-idiomorph.txt": "idiomorph/LICENSE",
}


@pytest.mark.skipif(not (ROOT / "node_modules").exists(), reason="Run `npm ci` to get the pinned packages.")
def test_libraries_are_shipped_as_their_pinned_packages_have_them():
    shipped = {file.name: file.read_bytes() for file in (ROOT / "static/vendor").iterdir()}
    assert shipped == {name: (ROOT / "node_modules" / path).read_bytes() for name, path in SOURCES.items()}
