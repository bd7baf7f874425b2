"""Proposals, votes and closings, and how the rules count them."""
