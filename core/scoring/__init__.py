"""Keeping the score of a game that is played with real pieces, by its own rules."""
