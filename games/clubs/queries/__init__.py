"""What a club's pages show: its players, its current round and its standings."""
