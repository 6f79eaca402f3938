"""The rules as pure functions. Nothing here imports Django, or reads a clock or a random source."""
