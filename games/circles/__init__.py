"""Circles: a family with one link, that always has a game going."""
