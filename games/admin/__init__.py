"""The operator's pages. They live on a site of their own, so no library can add its secrets to them."""

from .site import site

__all__ = ["site"]
