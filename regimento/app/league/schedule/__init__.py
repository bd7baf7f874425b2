"""Who meets whom, and when: the one model behind every fixture list, cross-table and bracket.

`games` reads the games, from paired rounds or from events. `cross_tables` and `brackets` arrange
them, `whole` gathers what a reader may see, `calendars` exports it, and `taps` reports a result.
"""
