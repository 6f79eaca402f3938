"""Reading circles."""
