"""From a grid of cells to the values of events, in whatever layout people keep it.

`tabs` finds the header, and `planning` decides what each column gives: a field that it names
(`columns`), or a part of the result (`headings`, `roles`). `body` then reads the rows, and a result
(`results`) goes to the fields that the league has for one (`slots`).
"""
