"""Matches on phones. `live` runs the bots and wakes the pages, and the rest are routes."""
