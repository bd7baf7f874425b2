"""What calamine does not tell of a workbook, and is found out before it is opened."""

import io
from dataclasses import dataclass, field
from typing import NamedTuple

DAYS_TO_1904 = 1462


@dataclass
class Marks:
    """Of one tab."""

    extent: tuple[int, int] = (0, 0)
    hidden: list[range] = field(default_factory=list)
    merges: list[tuple[tuple[int, int], tuple[int, int]]] = field(default_factory=list)


class Ready(NamedTuple):
    copy: io.BytesIO  # which is known to be within the limits
    marks: list[Marks]  # in the order of its tabs
    days_ahead: int
