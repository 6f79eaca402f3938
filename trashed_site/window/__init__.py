"""`serve --open`: the window behind start.cmd and start.command, for a host who types no commands."""
