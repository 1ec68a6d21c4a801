"""A line of progress on a terminal, shown once work has taken long enough to wonder about."""

import sys
import time
from collections.abc import Iterable, Iterator
from itertools import count
from typing import TypeVar

Item = TypeVar("Item")

_QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1
_BAR_WIDTH = 24


def progress(items: Iterable[Item], total: int, label: str, step: int = 1) -> Iterator[Item]:
    """Each item counts for `step` of the total."""
    if not sys.stderr.isatty():
        yield from items
        return
    line, due = "", time.monotonic() + _QUIET_SECONDS
    try:
        for done, item in zip(count(0, step), items):
            if time.monotonic() >= due:
                line = f"{label} [{'#' * (_BAR_WIDTH * done // total):{_BAR_WIDTH}}] {done:,} of {total:,}"
                print(f"\r{line}", end="", file=sys.stderr, flush=True)
                due = time.monotonic() + _REDRAW_SECONDS
            yield item
    finally:
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
