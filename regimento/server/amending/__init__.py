"""Proposing, voting and closing, from a phone or by a script."""
