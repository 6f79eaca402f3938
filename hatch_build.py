"""Puts templates, static files and compiled translations inside the wheel's `trashed_site` package."""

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
        for folder in ("templates", "static", "locale"):
            if (root / folder).is_dir():
                build_data["force_include"][str(root / folder)] = f"trashed_site/{folder}"
