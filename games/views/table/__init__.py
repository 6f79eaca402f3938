"""The table itself: its page, the fragment that each change redraws, and what is done there."""
