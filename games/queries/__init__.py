"""Reads, which give out public facts only."""
