"""Matches that people play from their own devices, kept in the club's private file.

A match is its set-up and a list of `records.Step`s that only grows. A `Sitting` is their fold, and
the `Hall` lends each sitting to one thread at a time. The other modules are the use cases. Each
takes the `Person` who acts, and here a secretary sees no more than any other member.
"""
