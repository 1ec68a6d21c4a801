"""A page is a stack of tiers. Most have one, which is plain columns.

Where those would leave a hole, an entry gets a wide tier: its title spans the page, over two even columns.
"""

from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from mdcforge.targets.pdf.flow.columns import Column, evened, holding
from mdcforge.targets.pdf.flow.pieces import Piece

TIER_GAP = 16
TITLE_GAP = 13
"""Between a wide tier's title and its columns, with a rule in the middle."""

_LEAST_WIDE = 0.4
"""An entry that takes less than this share of a column is too slight to span the page."""


class Tier(NamedTuple):
    columns: list[Column]
    spanning: Column | None
    """Any pieces that stand across the columns."""
    length: int
    top: float
    """Where the columns start."""
    height: float

    @property
    def spill(self) -> float:
        return self.columns[-1].spill


def tier_of(columns: list[Column], spanning: Column | None = None) -> Tier:
    length = sum(column.length for column in columns)
    top = 0.0
    if spanning:
        length += spanning.length
        top = spanning.used + TITLE_GAP
    return Tier(columns, spanning, length, top, top + max(column.used for column in columns))


def wide_tiers(ahead: list[Piece], full: float) -> list[Tier]:
    """The ways to set the entry that `ahead` starts with, and any headings above it, as a wide tier."""
    title = len(list(takewhile(lambda piece: piece.is_heading, ahead)))
    if title == len(ahead) or not _LEAST_WIDE * full <= (ahead[title].whole or 0) <= 2 * full:
        return []
    titles = holding([replace(piece, height=piece.wide_height) for piece in ahead[: title + 1]])

    # Under the title the pieces are on their own: a column may end after any, and needs no mark.
    loose = [replace(piece, joins=False) for piece in takewhile(lambda piece: piece.joins, ahead[title + 1 :])]
    cuts = [evened(loose, 0, 2, full)[0].length]
    if any(piece.give for piece in loose):
        enlarged = [replace(piece, height=piece.height + piece.give) for piece in loose]
        cuts.append(evened(enlarged, 0, 2, full)[0].length)
    inner_cuts = [cut for cut in dict.fromkeys(cuts) if cut < len(loose)]
    return [tier_of([holding(loose[:cut]), holding(loose[cut:])], titles) for cut in inner_cuts]
