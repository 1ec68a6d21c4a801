"""Pouring pieces into pages. A band is a run of pieces that have the same count of columns."""

from collections.abc import Callable
from itertools import groupby
from math import fsum
from typing import NamedTuple

from msgspec import Struct

from mdcforge.targets.pdf.flow.easing import eased_pages, placed
from mdcforge.targets.pdf.flow.pieces import Measured, Piece, mark_entries, piece_of
from mdcforge.targets.pdf.flow.plan import plan
from mdcforge.targets.pdf.flow.slabs import Head, PageBreak, Slab, slabs_of

_LEAST_ROOM = 0.16
"""A band that runs on starts a new page if less than this share is left."""


class Source(NamedTuple):
    """A piece as it was measured, with its place in its passage."""

    passage: str
    at: int
    measured: Measured


class Band(Struct):
    """Pieces in `count` columns, under any `head` that spans them."""

    pieces: list[Piece]
    count: int
    head: Piece | None = None
    above: float = 16


class _Poured(NamedTuple):
    slabs: list[Slab]
    used: float
    """How much of the last page is taken."""
    stays: bool
    """Whether it all fits on the page that it started on."""


Text = Callable[[bool], list[Band]]
"""It is told whether it is at the top of a page."""


def _counts_of_columns(sources: list[Source]) -> list[int]:
    """A heading goes with what follows it, into that one's band."""
    counts = [source.measured.columns for source in sources]
    for at in reversed(range(len(sources) - 1)):
        if sources[at].measured.sticky:
            counts[at] = counts[at + 1]
    return counts


def _is_one_paragraph(sources: list[Source]) -> bool:
    body = [source.measured for source in sources if not source.measured.sticky]
    return len(body) == 1 and body[0].fluid and body[0].name is None


def bands_of(sources: list[Source], head: Piece, full: float) -> list[Band]:
    counted = zip(_counts_of_columns(sources), sources, strict=True)
    runs = [(count, [source for _, source in run]) for count, run in groupby(counted, lambda pair: pair[0])]
    bands = []
    for count, run in runs or [(2, [])]:
        # One paragraph cannot be shared between two columns, so next to what spans the page it does so too.
        if len(runs) > 1 and _is_one_paragraph(run):
            count = 1
        pieces = [piece_of(*source, full, is_across=count < source.measured.columns) for source in run]
        mark_entries(pieces)
        bands.append(Band(pieces, count))
    bands[0].head = head
    return bands


def _poured_band(band: Band, used: float, full: float) -> _Poured:
    top = 0.0
    slabs: list[Slab] = []
    if band.head:
        top = band.head.height
        slabs.append(Head(placed(band.head), band.above))
    if used:
        top += used + band.above
    room = max(full - top, 0)
    planned = plan(band.pieces, band.count, room, full)

    starts_badly = len(planned) > 1 and (not planned[0] or room < _LEAST_ROOM * full)
    if used and (top > full or starts_badly):
        moved = _poured_band(band, 0, full)
        return _Poured([PageBreak(), *moved.slabs], moved.used, stays=False)

    pages = eased_pages(planned, band.pieces, room, full)
    if band.head is None and pages[0]:
        pages[0][0].above = band.above
    slabs += slabs_of(pages)
    used = fsum(eased.above + eased.tier.top + eased.room for eased in pages[-1])
    if len(pages) == 1:
        return _Poured(slabs, top + used, stays=True)
    return _Poured(slabs, used, stays=False)


def _poured_bands(bands: list[Band], used: float, full: float) -> _Poured:
    slabs: list[Slab] = []
    stays = True
    for band in bands:
        poured = _poured_band(band, used, full)
        slabs += poured.slabs
        used = poured.used
        stays = stays and poured.stays
    return _Poured(slabs, used, stays)


def flow(texts: list[Text], full: float) -> tuple[list[Slab], float]:
    """Texts one after another, from the top of a page, and how much of the last page they take.

    One that does not fit under the last starts a new page.
    """
    slabs: list[Slab] = []
    used = 0.0
    for bands_in in texts:
        poured = _poured_bands(bands_in(not used), used, full)
        if used and not poured.stays:
            slabs.append(PageBreak())
            poured = _poured_bands(bands_in(True), 0, full)
        slabs += poured.slabs
        used = poured.used
    return slabs, used
