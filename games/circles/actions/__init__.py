"""Every change to a circle."""
