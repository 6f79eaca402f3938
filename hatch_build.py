"""Puts templates, static files, compiled translations and the changelog in the wheel's `trashed_site`."""

import runpy
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleFiles(BuildHookInterface):
    def initialize(self, version, build_data):
        # An editable install finds them in the checkout.
        if version == "editable":
            return
        root = Path(self.root)
        runpy.run_path(str(root / "trashed_site" / "translations.py"))["compile_stale"](root / "locale")
        for name in ("templates", "static", "locale", "CHANGELOG.md"):
            build_data["force_include"][str(root / name)] = f"trashed_site/{name}"
