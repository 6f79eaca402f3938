"""Websockets: a way in, like the views. `games.publishing` wakes them after a change."""
