"""Entering events: forms made from the rules, members' reports, the log and its mending."""
