"""A league's file: its entries, and the history that they add up to."""
