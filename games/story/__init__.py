"""What happened at a table, in words, in the active language. All of it is plain text."""
