"""Keeping the score at a real table: in a file, or in the club's server."""
