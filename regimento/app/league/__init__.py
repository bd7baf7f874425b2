"""Keeping a league: reading it, and adding to it what its rules accept."""
