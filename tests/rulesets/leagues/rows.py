"""Comparing tables, which may have more columns than a test cares for."""


def cells(table, *columns):
    return [tuple(row[column] for column in columns) for row in table]


def assert_same_table(table, expected, note=None):
    columns = expected[0] if expected else ()
    assert [{column: row[column] for column in columns} for row in table] == expected, note
