"""A name for this release's styles, scripts and templates, by which an open page knows of an upgrade."""

import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.contrib.staticfiles.utils import get_files
from django.core.files.storage import FileSystemStorage
from django.http import HttpResponse

PATH = "/healthz/release"
STRAY_FILES = [".*", "*~"]


@cache
def name() -> str:
    """The same after a restart, and on every machine of a site: no date or folder is part of it."""
    templates = FileSystemStorage(settings.BASE_DIR / "templates")
    files = [(path, templates) for path in get_files(templates, STRAY_FILES)]
    files += [found for finder in get_finders() for found in finder.list(STRAY_FILES)]
    digests = sorted(hashlib.sha256(Path(store.path(path)).read_bytes()).digest() for path, store in files)
    return hashlib.sha256(b"".join(digests)).hexdigest()[:12]


def answer() -> HttpResponse:
    """It needs no thread and no database, so it also tells a busy or ailing site from one that is asleep."""
    return HttpResponse(name(), content_type="text/plain", headers={"Cache-Control": "no-store"})
