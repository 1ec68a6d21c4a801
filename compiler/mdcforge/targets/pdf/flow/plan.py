"""Choosing what goes on each page. The cheapest run of pages wins."""

from collections.abc import Iterator
from typing import NamedTuple

from mdcforge.targets.pdf.flow.pieces import Piece
from mdcforge.targets.pdf.flow.tiers import Tier
from mdcforge.targets.pdf.flow.ways import ways_to_fill

_COST_OF_A_PAGE = 0.4
_CONTENDERS = 3
"""How many runs of pages are kept in the running."""


class _Run(NamedTuple):
    """A page, after the run of those `before` it. The next page starts at the piece `start`."""

    before: "_Run | None" = None
    tiers: tuple[Tier, ...] = ()
    start: int = 0
    spill: float = 0
    cost: float = 0


def _horizon(pieces: list[Piece], start: int, capacity: float) -> int:
    """The pieces that matter to a page end after more than it can hold, and after any entry that could be wide."""
    held = 0.0
    for end in range(start + 1, len(pieces)):
        piece = pieces[end]
        if held > capacity and not (piece.joins and (piece.whole or 0) <= capacity):
            return end
        held += min(pieces[end - 1].height, pieces[end - 1].wide_height)
    return len(pieces)


def _one_page_longer(run: _Run, pieces: list[Piece], count: int, room: float, full: float) -> Iterator[_Run]:
    ahead = pieces[run.start : _horizon(pieces, run.start, count * full)]
    for way in ways_to_fill(ahead, run.spill, count, room, full):
        tiers = tuple(tier for tier in way.tiers if tier.length or tier.height)
        yield _Run(run, tiers, run.start + way.length, way.spill, run.cost + _COST_OF_A_PAGE + way.cost)


def _contenders(runs: list[_Run], best: _Run | None) -> list[_Run]:
    cheapest: dict[tuple[int, float], _Run] = {}
    for run in sorted(runs, key=lambda run: run.cost):
        if best is None or run.cost < best.cost:
            cheapest.setdefault((run.start, run.spill), run)
    return list(cheapest.values())[:_CONTENDERS]


def plan(pieces: list[Piece], count: int, room: float, full: float) -> list[list[Tier]]:
    """The tiers of each page, in `count` columns. The first page has `room` left, and the others are `full`."""
    runs = [_Run()]
    best = None
    while runs:
        unfinished = []
        for shorter in runs:
            for run in _one_page_longer(shorter, pieces, count, room, full):
                if run.start < len(pieces) or run.spill:
                    unfinished.append(run)
                elif best is None or run.cost < best.cost:
                    best = run
        runs = _contenders(unfinished, best)
        room = full
    pages = []
    while best and best.before:
        pages.append(list(best.tiers))
        best = best.before
    return pages[::-1]
