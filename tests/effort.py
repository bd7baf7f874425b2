"""How long the tests of random input go on. `REGIMENTO_TEST_EFFORT=10` tries ten times as much."""

import os


def tries(usual):
    return usual * int(os.environ.get("REGIMENTO_TEST_EFFORT", "1"))
