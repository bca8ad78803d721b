"""What a sheet shows and calamine does not tell: errors, percentages, and hidden rows."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial

PERCENT = "%"


@dataclass
class Formatting:
    """The hidden rows, and by row and column a text that a cell shows instead, or its sign."""

    hidden_rows: set[int] = field(default_factory=set)
    cells: defaultdict[int, dict[int, str]] = field(default_factory=partial(defaultdict, dict))
