"""Sharing out a page's spare height: first to its pictures, and then to the gaps between its entries."""

from collections.abc import Iterator
from itertools import islice, pairwise
from math import fsum

from msgspec import Struct

from mdcforge.targets.pdf.flow.columns import Column
from mdcforge.targets.pdf.flow.pieces import Piece
from mdcforge.targets.pdf.flow.tiers import TIER_GAP, Tier

# The most that a gap grows, and the most where the text ends short of the page's foot.
_MOST_EASING = 20
_MOST_EASING_AT_END = 7
_LEEWAY = 1
"""Rounding must not push a column's last line over."""


class Placed(Struct, rename="kebab", gc=False):
    """A piece as it is drawn. One that `is_printed` is copied from its galley, and any other is set again."""

    passage: str
    at: int
    height: float
    above: float
    sticky: bool
    fluid: bool
    is_printed: bool
    name: str | None
    joins: bool
    added: float = 0
    """How much of its height a picture has grown by."""
    spills: bool = False
    """Whether its column ends inside it."""


class EasedTier(Struct):
    tier: Tier
    above: float
    room: float
    """The height of its columns."""
    titles: list[Placed] = []
    columns: list[list[Placed]] = []


def placed(piece: Piece) -> Placed:
    return Placed(
        piece.passage,
        piece.at,
        piece.height,
        piece.above,
        piece.sticky,
        piece.fluid,
        piece.is_printed,
        piece.name,
        piece.joins,
    )


def _eased_tiers(tiers: list[Tier], room: float, is_last: bool) -> list[EasedTier]:
    if not tiers:
        return []
    gaps = len(tiers) - 1
    spare = max(room - fsum(tier.height for tier in tiers) - gaps * TIER_GAP - _LEEWAY, 0)
    last = tiers[-1]
    wanted = last.top + max(column.used + column.give for column in last.columns) - last.height
    grown = min(spare, wanted)
    easing = 0.0
    if not is_last:
        easing = min((spare - grown) / (gaps + 1), _MOST_EASING)
        grown = spare - gaps * easing
    eased = [EasedTier(tier, TIER_GAP + easing, tier.height - tier.top) for tier in tiers]
    eased[0].above = 0
    eased[-1].room += grown
    return eased


def _opens(before: Placed, piece: Placed) -> bool:
    """Whether an entry or a heading starts here."""
    return (piece.name is not None or piece.sticky) and not piece.joins and not before.sticky


def _eased_column(pieces: list[Piece], column: Column, room: float, most_easing: float) -> list[Placed]:
    spare = max(room - column.used - _LEEWAY, 0)
    eased = [placed(piece) for piece in pieces]
    if column.give:
        growth = min(spare / column.give, 1)
        spare -= growth * column.give
        for piece, own in zip(pieces, eased, strict=True):
            own.added = growth * piece.give
            own.height += own.added
    openings = [piece for before, piece in pairwise(eased) if _opens(before, piece)]
    for opening in openings:
        opening.above += min(spare / len(openings), most_easing)
    if column.spill and eased:
        eased[-1].spills = True
    return eased


def _eased_page(tiers: list[Tier], pieces: Iterator[Piece], room: float, is_last: bool) -> list[EasedTier]:
    most_easing = _MOST_EASING
    if is_last:
        most_easing = _MOST_EASING_AT_END
    page = _eased_tiers(tiers, room, is_last)
    for eased in page:
        if eased.tier.spanning:
            for piece in islice(pieces, eased.tier.spanning.length):
                title = placed(piece)
                title.height = piece.wide_height
                eased.titles.append(title)
        for column in eased.tier.columns:
            eased.columns.append(_eased_column(list(islice(pieces, column.length)), column, eased.room, most_easing))
    return page


def eased_pages(pages: list[list[Tier]], pieces: list[Piece], room: float, full: float) -> list[list[EasedTier]]:
    """The planned pages, with their pieces in each column. The first has `room` left, and the others are `full`."""
    remaining = iter(pieces)
    eased = []
    for number, tiers in enumerate(pages, 1):
        eased.append(_eased_page(tiers, remaining, room, is_last=number == len(pages)))
        room = full
    return eased
