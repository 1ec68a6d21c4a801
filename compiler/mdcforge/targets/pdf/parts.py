"""Planning a run's pages, and cutting them into parts that are drawn apart. A cut is always at the top of a page."""

from collections.abc import Mapping
from functools import partial
from math import fsum

from msgspec import Struct, json

from mdcforge.targets.pdf.batches import in_batches
from mdcforge.targets.pdf.flow.bands import Band, Source, bands_of, flow
from mdcforge.targets.pdf.flow.easing import Placed, placed
from mdcforge.targets.pdf.flow.long_tables import cut_if_long
from mdcforge.targets.pdf.flow.pieces import Measured, Piece, piece_of
from mdcforge.targets.pdf.flow.slabs import Foot, PageBreak, Slab, Summary
from mdcforge.targets.pdf.passages import BookPassage, BookSummary, Division, Run

_USUAL_WEIGHT = 90
_WEIGHT_A_SLOT = 0.12
_POINTS_A_WEIGHT_IN_PROSE = 150
_POINTS_A_WEIGHT_IN_AN_ENTRY = 25


class Part(Struct, array_like=True):
    """`slabs` is JSON."""

    slabs: bytes
    set_again: list[str]
    """The keys of the passages that have a piece which is not copied from its galley."""
    weight: float


class Planner(Struct):
    """`measured` has each passage's pieces, by its key. A page is `full` high."""

    measured: Mapping[str, list[Measured]]
    full: float

    def _pieces(self, passage: BookPassage) -> list[Piece]:
        return [piece_of(passage.key, at, own, self.full) for at, own in enumerate(self.measured[passage.key])]

    def _bands(self, text: list[Division], is_at_top: bool) -> list[Band]:
        bands = []
        for division in text:
            head = division.head
            if not is_at_top:
                head = division.lower_head or head
            sources = []
            for passage in division.passages:
                sources += [Source(passage.key, at, own) for at, own in enumerate(self.measured[passage.key])]
            own_bands = bands_of(sources, self._pieces(head)[0], self.full)
            own_bands[0].above = division.above
            bands += own_bands
        return bands

    def _summary(self, summary: BookSummary) -> Summary:
        tables: dict[int, list[Placed]] = {}
        for passage, count in summary.rows:
            for piece in self._pieces(passage):
                table, line = divmod(piece.at, count + 1)
                # Each passage has the head again.
                if line or table not in tables:
                    row = placed(piece)
                    row.is_printed = not piece.fluid
                    tables.setdefault(table, []).append(row)
        return Summary(placed(self._pieces(summary.title)[0]), list(tables.values()))

    def parts(self, run: Run) -> list[Part]:
        slabs, used = flow([partial(self._bands, text) for text in run.texts], self.full)
        slabs += cut_if_long([self._summary(summary) for summary in run.summaries], used, self.full)
        if run.foot:
            slabs.append(Foot(placed(self._pieces(run.foot)[0])))
        return [_part_of(pages) for pages in in_batches(_by_page(slabs), _USUAL_WEIGHT, _name_of, _weight_of)]


def _by_page(slabs: list[Slab]) -> list[list[Slab]]:
    pages: list[list[Slab]] = [[]]
    for slab in slabs:
        if not isinstance(slab, PageBreak):
            pages[-1].append(slab)
        elif pages[-1]:
            pages.append([])
    return [page for page in pages if page]


def _pieces_on(page: list[Slab]) -> list[Placed]:
    return [piece for slab in page for piece in slab.pieces()]


def _name_of(page: list[Slab]) -> str:
    return "".join(f"{piece.at}:{piece.passage}" for piece in _pieces_on(page)[:1])


def _weight_of_piece(piece: Placed) -> float:
    if piece.is_printed:
        return _WEIGHT_A_SLOT
    if piece.name is None:
        return 1 + piece.height / _POINTS_A_WEIGHT_IN_PROSE
    return 1 + piece.height / _POINTS_A_WEIGHT_IN_AN_ENTRY


def _weight_of(page: list[Slab]) -> float:
    return 1 + fsum(map(_weight_of_piece, _pieces_on(page)))


def _part_of(pages: list[list[Slab]]) -> Part:
    slabs = list(pages[0])
    for page in pages[1:]:
        slabs += [PageBreak(), *page]
    set_again = dict.fromkeys(piece.passage for piece in _pieces_on(slabs) if not piece.is_printed)
    return Part(json.encode(slabs), list(set_again), sum(map(_weight_of, pages)))
