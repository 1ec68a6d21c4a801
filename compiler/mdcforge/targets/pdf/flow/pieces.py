"""What the columns are filled with: a paragraph, a heading, a picture, a stat block or the like."""

from collections.abc import Sequence
from itertools import groupby
from math import fsum

from msgspec import Struct

_TALLEST_UNBROKEN = 0.34
"""A piece that is taller than this share of a column may always be broken."""


class Measured(Struct, rename="kebab", gc=False):
    """What Typst says of a piece. `piece` in parts/flow/pieces.typ explains the fields that it is given."""

    height: float
    wide_height: float | None
    """Across the page, if it might stand there."""
    columns: int
    above: float
    give: float
    sticky: bool
    fluid: bool
    is_picture: bool
    is_printed: bool
    """Whether it has a page in its galley, which can be copied into the book."""
    pitch: float | None
    leading: float
    name: str | None
    joins: bool


class Piece(Struct, gc=False):
    """The piece at index `at` of a passage, with the gap `above` it. A picture can `give` some more height."""

    passage: str
    at: int
    height: float
    wide_height: float
    above: float
    give: float = 0
    sticky: bool = False
    fluid: bool = False
    is_printed: bool = False
    lines: int = 0
    """A paragraph's count of lines, if they are all one `pitch` apart."""
    pitch: float = 0
    name: str | None = None
    joins: bool = False
    whole: float | None = None
    """The height of the entry that it is in."""

    @property
    def is_heading(self) -> bool:
        return self.sticky and self.whole is None


def _count_of_lines(measured: Measured, height: float) -> int:
    if measured.pitch is None:
        return 0
    count = (height + measured.leading) / measured.pitch
    if abs(count - round(count)) < 0.01:
        return round(count)
    return 0


def piece_of(passage: str, at: int, measured: Measured, full: float, is_across: bool = False) -> Piece:
    """For a column that is `full` high, or else across the page."""
    height = wide_height = measured.height
    if measured.wide_height is not None:
        wide_height = measured.wide_height
    if is_across:
        height = wide_height
    if measured.name is None:
        wide_height = height
    fluid = not measured.is_picture and (measured.fluid or height > _TALLEST_UNBROKEN * full)
    return Piece(
        passage,
        at,
        height,
        wide_height,
        measured.above,
        measured.give,
        sticky=measured.sticky and not fluid,
        fluid=fluid,
        is_printed=measured.is_printed,
        lines=_count_of_lines(measured, height),
        pitch=measured.pitch or 0,
        name=measured.name,
        joins=measured.joins,
    )


def height_of(pieces: Sequence[Piece]) -> float:
    # `sum` rounds floats differently from one Python to the next.
    return fsum(piece.above + piece.height for piece in pieces) - pieces[0].above


def mark_entries(pieces: list[Piece]) -> None:
    """Tells each piece of an entry how tall the entry is."""
    for _, run in groupby(pieces, lambda piece: piece.passage):
        own = list(run)
        if own[0].name is not None:
            whole = height_of(own)
            for piece in own:
                piece.whole = whole
