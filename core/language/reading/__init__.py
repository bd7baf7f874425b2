"""Typed values from what people write, in a move, a command or a sheet."""
