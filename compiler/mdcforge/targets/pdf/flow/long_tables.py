"""Typst breaks a table where it must, but holds 40 KB for each row. So very long ones are cut into pages here."""

from collections.abc import Iterator
from math import fsum

from mdcforge.targets.pdf.flow.easing import Placed
from mdcforge.targets.pdf.flow.slabs import PageBreak, Slab, Summary

_MOST_ROWS_LEFT_WHOLE = 1_200
_AROUND_A_TITLE = 32
_BETWEEN_TABLES = 10
"""Both are a little more than Typst takes, which must not find that a page's rows do not fit."""
_FEWEST_ROWS_TO_START = 8
_LAST_ROWS = 4


def _count_that_fits(rows: list[Placed], start: int, room: float) -> int:
    end = start
    while end < len(rows) and rows[end].height < room:
        room -= rows[end].height
        end += 1
    if end < len(rows):
        end = max(min(end, len(rows) - _LAST_ROWS), start)
    return end - start


class _Cutter:
    def __init__(self, used: float, full: float) -> None:
        self._used = used
        self._full = full

    def pages_of(self, title: Placed | None, table: list[Placed]) -> Iterator[Slab]:
        head, *rows = table
        start = 0
        while start < len(rows):
            top = self._used + head.height + _BETWEEN_TABLES * bool(self._used)
            if title:
                top = self._used + head.height + title.height + _AROUND_A_TITLE
            count = _count_that_fits(rows, start, self._full - top - 1)
            if self._used and count < min(_FEWEST_ROWS_TO_START, len(rows) - start):
                self._used = 0
                yield PageBreak()
                continue
            # A row that is taller than a page is left for Typst to break.
            shown = rows[start : start + max(count, 1)]
            yield Summary(title, [[head, *shown]], first_row=start)
            title = None
            start += len(shown)
            self._used = top + fsum(row.height for row in shown)
            if start < len(rows):
                self._used = self._full


def cut_if_long(summaries: list[Summary], used: float, full: float) -> list[Slab]:
    """For those at a chapter's end, where so much of a page is `used`."""
    if sum(len(table) for summary in summaries for table in summary.tables) <= _MOST_ROWS_LEFT_WHOLE:
        return list(summaries)
    cutter = _Cutter(used, full)
    slabs: list[Slab] = []
    for summary in summaries:
        first, *others = summary.tables
        slabs += cutter.pages_of(summary.title, first)
        for table in others:
            slabs += cutter.pages_of(None, table)
    return slabs
