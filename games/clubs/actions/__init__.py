"""What a club's hosts do: to the club itself, its players, and its rounds."""
