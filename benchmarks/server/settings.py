"""The site's own settings, with two more routes."""

from trashed_site.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.server.urls"
