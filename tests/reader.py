"""Changes the reader's language for the rest of a test."""

from contextlib import ExitStack

import regimento

until_the_test_ends = ExitStack()


def set_language(code):
    until_the_test_ends.enter_context(regimento.reading_in(code))
