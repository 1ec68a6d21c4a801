"""What Typst is told to draw, from the top of a page down. parts/flow/drawing.typ has a function for each kind."""

from collections.abc import Iterator

from msgspec import Struct

from mdcforge.targets.pdf.flow.easing import EasedTier, Placed


class _Slab(Struct, tag_field="kind"):
    def pieces(self) -> list[Placed]:
        return []


class PageBreak(_Slab, tag="break"):
    pass


class Head(_Slab, tag="head"):
    """What spans the page over a band."""

    piece: Placed
    above: float

    def pieces(self) -> list[Placed]:
        return [self.piece]


class Foot(_Slab, tag="foot"):
    """What stands at the foot of the last page, or on the next if it must."""

    piece: Placed

    def pieces(self) -> list[Placed]:
        return [self.piece]


class Across(_Slab, tag="across"):
    stack: list[Placed]
    above: float

    def pieces(self) -> list[Placed]:
        return self.stack


class Wide(_Slab, tag="wide"):
    titles: list[Placed]
    halves: list[list[Placed]]
    above: float

    def pieces(self) -> list[Placed]:
        return self.titles + [piece for half in self.halves for piece in half]


class Columns(_Slab, tag="columns"):
    """A piece that spills ties one column to the next, even on another page. Each of `runs` ends where none does."""

    count: int
    runs: list[list[Placed]]
    above: float

    def pieces(self) -> list[Placed]:
        return [piece for run in self.runs for piece in run]


class Summary(_Slab, tag="summary"):
    """One too wide for the page is cut into several `tables`. Each is its head, and then its rows."""

    title: Placed | None
    tables: list[list[Placed]]
    first_row: int = 0
    """How many rows are on earlier pages, if the table was cut."""

    def pieces(self) -> list[Placed]:
        pieces = [piece for table in self.tables for piece in table]
        if self.title:
            pieces.append(self.title)
        return pieces


Slab = PageBreak | Head | Foot | Across | Wide | Columns | Summary


def _set_again_what_may_break(run: list[Placed]) -> None:
    spilling = {piece.passage for piece in run if piece.spills}
    for piece in run:
        if piece.passage in spilling:
            piece.is_printed = False


def _columns(tied: list[EasedTier]) -> Columns:
    runs: list[list[Placed]] = [[]]
    for eased in tied:
        for column, pieces in zip(eased.tier.columns, eased.columns, strict=True):
            runs[-1] += pieces
            if not column.spill:
                runs.append([])
    for run in runs:
        _set_again_what_may_break(run)
    return Columns(len(tied[0].columns), [run for run in runs if run], tied[0].above)


def _wide(eased: EasedTier) -> Wide:
    for title in eased.titles:
        title.is_printed = False
    return Wide(eased.titles, eased.columns, eased.above)


def _is_lone_paragraph(eased: EasedTier) -> bool:
    pieces = eased.columns[0]
    is_prose = all(piece.name is None for piece in pieces)
    return len(pieces) == eased.tier.length and is_prose and sum(not piece.sticky for piece in pieces) == 1


def slabs_of(pages: list[list[EasedTier]]) -> Iterator[Slab]:
    tied: list[EasedTier] = []
    for number, page in enumerate(pages):
        if number and not tied:
            yield PageBreak()
        for eased in page:
            if eased.titles:
                yield _wide(eased)
            elif not tied and eased is not page[-1] and _is_lone_paragraph(eased):
                # Above a wide tier it would have an empty column beside it, so it spans the page too.
                yield Across(eased.columns[0], eased.above)
            else:
                tied.append(eased)
                if not eased.tier.spill:
                    yield _columns(tied)
                    tied = []
